package dev.ranksum.experiment;

import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.experiment.side.MachineLease;
import dev.ranksum.experiment.side.Side;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Machine;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.SuiteTest;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/**
 * One case, to be measured at its own revision, alone or in turns with a base. Its sides are built
 * first, and then {@link #allocate} a machine. Closing it ends them.
 */
public final class Experiment implements Closeable {
  /**
   * The base's side of the case, built.
   *
   * @param id its commit, or a hash of its files
   */
  public record BuiltBase(BuiltSide side, String id) {}

  private final Lab lab;
  private final Case wanted;
  private final Side side;
  private final Path folder;
  private final CaseLog log;
  private final CoreLease lease;

  /** The latest first, which is the order to close them in. */
  private final Deque<Side> sides = new ArrayDeque<>();

  private int bases;

  Experiment(Lab lab, Case wanted, Side side, Path folder, CaseLog log, CoreLease lease) {
    this.lab = lab;
    this.lease = lease;
    this.wanted = wanted;
    this.side = side;
    this.folder = folder;
    this.log = log;
    sides.push(side);
  }

  /** Where the case is built, and what it lacks there. */
  public Machine machine() {
    return side.machine();
  }

  /** What the runtime adds to the machine's tools, such as the image. */
  public Map<String, String> runtimeTools() {
    return side.host().tools();
  }

  /**
   * Builds the case.
   *
   * @throws CaseFailure if that fails
   */
  public BuiltSide build() throws IOException {
    return side.build(this::tell);
  }

  /**
   * Builds a suite, and lists its tests.
   *
   * @throws CaseFailure if that fails
   */
  public List<SuiteTest> listTests() throws IOException {
    return side.listTests(this::tell);
  }

  /**
   * Builds the case as the base has it.
   *
   * @param name how messages call that revision
   * @throws BaseFailed if that fails
   */
  public BuiltBase buildBase(Case theirs, String name, String id) throws IOException {
    return BaseFailed.unless(
        () -> {
          Path scratch = folder.resolve("other" + (++bases == 1 ? "" : "-" + bases));
          Side base = lab.sides.open(theirs, scratch, log.about(name));
          sides.push(base);
          return new BuiltBase(base.build(what -> tell(what + " of " + name)), id);
        });
  }

  /** Waits for the machine that the case is launched on, which the base then uses too. */
  public Sampler allocate(BuiltSide own, Optional<BuiltBase> builtBase) throws IOException {
    MachineLease machine = MachineLease.of(own, builtBase.map(BuiltBase::side));
    return new Sampler(lab, machine, builtBase.map(BuiltBase::id).orElse(""), lease);
  }

  /** Tells the user of a step that can take long. */
  public void tell(String what) {
    lab.listener.working(wanted.id().toString(), what);
  }

  /** Deletes the work folders, which after a failure are worth a look. It must be closed. */
  public void discardFolders() {
    if (lease.isShared()) {
      Trees.discard(folder);
    } else {
      lab.deleter.discard(folder);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(sides.toArray(Closeable[]::new));
  }
}
