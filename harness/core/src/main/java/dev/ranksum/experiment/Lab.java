package dev.ranksum.experiment;

import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.experiment.side.SideFactory;
import dev.ranksum.field.store.Archive;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Output;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.FileName;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/**
 * What experiments share: the runtimes, the shared builds, and the files of fields. Threads may
 * share it.
 */
public final class Lab implements Closeable {
  private final Path scratch;
  final ExperimentListener listener;
  private final Runtimes runtimes;
  private final Archive archive;
  final SideFactory sides;
  final FolderDeleter deleter;

  /** All its files lie in {@code scratch}, which need not exist yet. */
  public Lab(Project project, Path scratch, ExperimentListener listener) {
    this.scratch = scratch;
    this.listener = listener;
    runtimes = new Runtimes(new RunContext(project, scratch, what -> listener.working("", what)));
    archive = Archive.in(scratch.resolve("fields"));
    sides = new SideFactory(runtimes, archive);
    deleter = new FolderDeleter(scratch.resolve("discarded"));
  }

  /**
   * Starts an experiment on a case, and looks for its tools.
   *
   * @throws CaseFailure if its runtime cannot be had, or its setup fails
   */
  public Experiment open(Case wanted, CaseLog log, CoreLease lease) throws IOException {
    return open(wanted, wanted.id().toString(), log, lease);
  }

  /** As the other, where several revisions of a case are open at once, each under its own name. */
  public Experiment open(Case wanted, String name, CaseLog log) throws IOException {
    return open(wanted, name, log, CoreLease.alone());
  }

  private Experiment open(Case wanted, String name, CaseLog log, CoreLease lease)
      throws IOException {
    Path folder = scratch.resolve("cases").resolve(FileName.of(name));
    // The folder may be left from a run that was killed and is being resumed.
    Trees.delete(folder);
    return new Experiment(this, wanted, sides.open(wanted, folder, log), folder, log, lease);
  }

  /** The files of the fields that its launches have written. */
  public Archive archive() {
    return archive;
  }

  /** Deletes all its files, which after a failure are worth a look. */
  public void discardFiles() {
    deleter.await();
    Trees.discard(scratch);
  }

  /** Ends whatever is running, from another thread, and starts nothing more. */
  public void cancel() {
    runtimes.cancel();
  }

  @Override
  public void close() throws IOException {
    try (deleter) {
      runtimes.close();
    }
    Output.shortenAll(scratch);
  }
}
