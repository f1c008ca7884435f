package dev.ranksum.launch.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.batch.slurm.InheritedAllocation;
import dev.ranksum.launch.batch.slurm.JobScript;
import dev.ranksum.launch.batch.slurm.SlurmJob;
import dev.ranksum.launch.batch.slurm.SlurmRuntime;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Load;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One case's use of the cluster. Its revisions share it, so their launches take turns on the same
 * nodes.
 */
public final class Booking {
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);
  private static final Duration WINDING_UP = Duration.ofSeconds(5);

  private final Case wanted;
  private final Path folder;
  private final SlurmRuntime runtime;
  private final List<Spool.Task> tasks = new ArrayList<>();
  private final Spool.Task survey;
  private @Nullable Spool spool;
  private @Nullable Allocation allocation;
  private boolean busy;
  private int jobs;
  private int sides;
  private long clock;
  private Load load = Load.UNKNOWN;

  public Booking(Case wanted, Path folder, SlurmRuntime runtime) {
    this.wanted = wanted;
    this.folder = folder;
    this.runtime = runtime;
    survey =
        new Spool.Task(
            new Step("", Machine.survey("true", List.of()), Map.of(), Duration.ofMinutes(2)),
            "",
            folder,
            List.of(),
            1);
    tasks.add(survey);
  }

  /** A folder for one more revision. */
  public Path addSide() {
    return folder.resolve("side-" + ++sides);
  }

  public void expect(Spool.Task task) {
    tasks.add(task);
  }

  /** Waits for the nodes, and returns the first. */
  public Machine occupy() throws IOException {
    vacate();
    spool = new Spool(folder.resolve("job-" + ++jobs), tasks);
    allocation =
        InheritedAllocation.exists()
            ? new InheritedAllocation(wanted, spool)
            : new SlurmJob(new JobScript(wanted, sides), spool, runtime);
    busy = true;
    allocation.start();
    return Machine.parse(new String(Files.readAllBytes(launch(survey).outcome().stdout()), UTF_8));
  }

  public Launch launch(Spool.Task task) throws IOException {
    Spool open = requireNonNull(spool);
    Allocation nodes = requireNonNull(allocation);
    String name = open.request(task);
    busy = true;
    for (Duration pause = Duration.ofMillis(20);
        !open.isDone(name);
        pause = Collections.min(List.of(LONGEST_PAUSE, pause.plusMillis(5)))) {
      runtime.sleep(pause);
      try {
        nodes.check();
      } catch (CaseFailure e) {
        if (!open.isDone(name)) {
          throw e;
        }
      }
    }
    busy = false;
    Launch launch;
    try {
      launch = open.result(task, name);
    } catch (CaseFailure e) {
      nodes.explainFailure();
      throw e;
    }
    if (!launch.outcome().succeeded()) {
      nodes.explainFailure();
    }
    clock = open.endOf(name);
    load = launch.outcome().load();
    return launch;
  }

  /** When the last launch ended. A resumed run thus spends its budget as the first one did. */
  public long clock() {
    return clock;
  }

  public Load lastLoad() {
    return load;
  }

  public void vacate() throws IOException {
    Spool open = spool;
    Allocation nodes = allocation;
    spool = null;
    allocation = null;
    if (open == null || nodes == null) {
      return;
    }
    open.requestStop();
    for (Instant deadline = Instant.now().plus(WINDING_UP);
        !busy && !open.hasEnded() && Instant.now().isBefore(deadline); ) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
    if (!open.hasEnded()) {
      nodes.kill();
    }
    nodes.release();
  }
}
