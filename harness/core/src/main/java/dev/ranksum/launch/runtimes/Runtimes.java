package dev.ranksum.launch.runtimes;

import dev.ranksum.launch.Cancellation;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.batch.BatchRuntime;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.launch.batch.flux.Flux;
import dev.ranksum.launch.batch.gridengine.GridEngine;
import dev.ranksum.launch.batch.lsf.Lsf;
import dev.ranksum.launch.batch.pbs.Pbs;
import dev.ranksum.launch.batch.slurm.Slurm;
import dev.ranksum.launch.container.ContainerRuntime;
import dev.ranksum.launch.local.Apptainer;
import dev.ranksum.launch.local.LocalRuntime;
import dev.ranksum.launch.stage.CaseRuntime;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.RuntimeName;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The runtimes by name, each started when a case first needs it. */
public final class Runtimes implements AutoCloseable {
  /** A job that a run would submit, and the most that the job can cost. */
  public record PlannedJob(String script, double nodeHours) {}

  private static final List<Scheduler> SCHEDULERS =
      List.of(new Slurm(), new Pbs(), new Flux(), new Lsf(), new GridEngine());

  private final RunContext context;
  private final Map<String, CaseRuntime> started = new HashMap<>();
  private boolean cancelled;

  public Runtimes(RunContext context) {
    this.context = context;
  }

  public static List<String> names() {
    return Stream.concat(
            Stream.of(Defaults.RUNTIME, RuntimeName.CONTAINER, RuntimeName.APPTAINER),
            SCHEDULERS.stream().map(Scheduler::name))
        .toList();
  }

  public static List<Scheduler> schedulers() {
    return SCHEDULERS;
  }

  /** Whether the case waits in a scheduler's queue. Inside an allocation it does not. */
  public static boolean needsJob(Case wanted) {
    return queueOf(wanted).isPresent();
  }

  /** The job of a case, if it needs one. */
  public static Optional<PlannedJob> plannedJob(JobRequest request) throws IOException {
    Optional<Scheduler> scheduler = queueOf(request.wanted());
    return scheduler.isEmpty()
        ? Optional.empty()
        : Optional.of(new PlannedJob(scheduler.get().script(request), request.nodeHours()));
  }

  /** How the case's ranks would be started, without starting its runtime. */
  public static RankStarter plannedRankStarter(Case wanted) {
    Optional<String> enterImage =
        Apptainer.isUsedBy(wanted)
            ? Optional.of(
                Apptainer.untried(wanted).enter(wanted.preparation().sourceRoot().toString()))
            : Optional.empty();
    return scheduler(wanted.site().runtime())
        .map(scheduler -> scheduler.rankStarter(wanted, enterImage))
        .orElse(RankStarter.ON_ONE_MACHINE);
  }

  /** Whether a scheduler starts the case's ranks, in a job or in the allocation around Ranksum. */
  public static boolean hasScheduler(Case wanted) {
    return scheduler(wanted.site().runtime()).isPresent();
  }

  public synchronized CaseRuntime get(String name) {
    if (cancelled) {
      throw Cancellation.failure();
    }
    return started.computeIfAbsent(name, this::start);
  }

  private CaseRuntime start(String name) {
    if (name.equals(RuntimeName.CONTAINER)) {
      return new ContainerRuntime(context);
    }
    LocalRuntime local =
        new LocalRuntime(context, SCHEDULERS.stream().map(Scheduler::variablePrefix).toList());
    return scheduler(name)
        .<CaseRuntime>map(scheduler -> new BatchRuntime(context, scheduler, local))
        .orElse(local);
  }

  private static Optional<Scheduler> scheduler(String runtime) {
    return SCHEDULERS.stream().filter(scheduler -> scheduler.name().equals(runtime)).findFirst();
  }

  private static Optional<Scheduler> queueOf(Case wanted) {
    return scheduler(wanted.site().runtime()).filter(scheduler -> scheduler.inherited().isEmpty());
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
