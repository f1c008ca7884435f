package dev.ranksum.launch.runtimes;

import dev.ranksum.launch.CaseRuntime;
import dev.ranksum.launch.batch.slurm.JobScript;
import dev.ranksum.launch.batch.slurm.SlurmRuntime;
import dev.ranksum.launch.container.ContainerRuntime;
import dev.ranksum.launch.local.LocalRuntime;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.RuntimeName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The runtimes by name, each started when a case first needs it. */
public final class Runtimes implements AutoCloseable {
  /**
   * What a runtime is told about the run.
   *
   * @param scratch a folder that is the run's own
   * @param progress takes a few words on what takes long
   */
  public record Setting(Project project, Path scratch, Consumer<String> progress) {}

  private record Registration(String name, Function<Setting, CaseRuntime> start) {}

  private static final List<Registration> ALL =
      List.of(
          new Registration(Defaults.RUNTIME, LocalRuntime::new),
          new Registration(RuntimeName.CONTAINER, ContainerRuntime::new),
          new Registration(RuntimeName.APPTAINER, LocalRuntime::new),
          new Registration(RuntimeName.SLURM, SlurmRuntime::new));

  private final Setting setting;
  private final Map<String, CaseRuntime> started = new HashMap<>();
  private boolean cancelled;

  public Runtimes(Setting setting) {
    this.setting = setting;
  }

  public static List<String> names() {
    return ALL.stream().map(Registration::name).toList();
  }

  /**
   * How many cases like this one may run side by side. Load cannot change a simulation, and a job
   * has nodes of its own.
   */
  public static int casesAtOnce(Case wanted) {
    if (JobScript.isNeededFor(wanted)) {
      return wanted.site().batch().maxJobs();
    }
    return wanted.program().repeatsExactly() && !wanted.site().runtime().equals(RuntimeName.SLURM)
        ? Runtime.getRuntime().availableProcessors()
        : 1;
  }

  public synchronized CaseRuntime get(String name) {
    if (cancelled) {
      throw interrupted();
    }
    return started.computeIfAbsent(
        name, unused -> ALL.get(names().indexOf(name)).start().apply(setting));
  }

  public synchronized void cancel() {
    cancelled = true;
    started.values().forEach(CaseRuntime::cancel);
  }

  public static CaseFailure interrupted() {
    return new CaseFailure("the run was interrupted");
  }

  @Override
  public synchronized void close() throws IOException {
    for (CaseRuntime runtime : started.values()) {
      runtime.close();
    }
  }
}
