package dev.ranksum.launch.runtimes;

import dev.ranksum.launch.Cancellation;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.batch.slurm.JobScript;
import dev.ranksum.launch.batch.slurm.SlurmRuntime;
import dev.ranksum.launch.container.ContainerRuntime;
import dev.ranksum.launch.local.LocalRuntime;
import dev.ranksum.launch.stage.CaseRuntime;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.RuntimeName;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The runtimes by name, each started when a case first needs it. */
public final class Runtimes implements AutoCloseable {
  private record Registration(String name, Function<RunContext, CaseRuntime> start) {}

  private static final List<Registration> ALL =
      List.of(
          new Registration(Defaults.RUNTIME, LocalRuntime::new),
          new Registration(RuntimeName.CONTAINER, ContainerRuntime::new),
          new Registration(RuntimeName.APPTAINER, LocalRuntime::new),
          new Registration(RuntimeName.SLURM, SlurmRuntime::new));

  private final RunContext context;
  private final Map<String, CaseRuntime> started = new HashMap<>();
  private boolean cancelled;

  public Runtimes(RunContext context) {
    this.context = context;
  }

  public static List<String> names() {
    return ALL.stream().map(Registration::name).toList();
  }

  /** Whether the case waits in a scheduler's queue. Inside an allocation it does not. */
  public static boolean needsJob(Case wanted) {
    return JobScript.isNeededFor(wanted);
  }

  /**
   * How many cases like this one may run side by side. Load cannot change a simulation, and a job
   * has nodes of its own.
   */
  public static int casesAtOnce(Case wanted) {
    if (needsJob(wanted)) {
      return wanted.site().batch().maxJobs();
    }
    return wanted.program().repeatsExactly() && !wanted.site().runtime().equals(RuntimeName.SLURM)
        ? Runtime.getRuntime().availableProcessors()
        : 1;
  }

  public synchronized CaseRuntime get(String name) {
    if (cancelled) {
      throw Cancellation.failure();
    }
    return started.computeIfAbsent(
        name, unused -> ALL.get(names().indexOf(name)).start().apply(context));
  }

  public synchronized void cancel() {
    cancelled = true;
    started.values().forEach(CaseRuntime::cancel);
  }

  @Override
  public synchronized void close() throws IOException {
    for (CaseRuntime runtime : started.values()) {
      runtime.close();
    }
  }
}
