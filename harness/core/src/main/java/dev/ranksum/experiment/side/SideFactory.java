package dev.ranksum.experiment.side;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.field.store.Archive;
import dev.ranksum.files.Text;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Opens the sides of cases, and has them share surveys and builds. Threads may share it. */
public final class SideFactory {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final Runtimes runtimes;
  private final List<Instrument> instruments;
  private final Map<List<String>, Machine> machines = new ConcurrentHashMap<>();
  final SharedBuildCache builds = new SharedBuildCache();
  final Archive archive;

  public SideFactory(Runtimes runtimes, Archive archive) {
    this(runtimes, archive, Instruments.ALL);
  }

  SideFactory(Runtimes runtimes, Archive archive, List<Instrument> instruments) {
    this.archive = archive;
    this.runtimes = runtimes;
    this.instruments = instruments;
  }

  /**
   * Opens one revision of a case where the case asks to run, and looks for its tools.
   *
   * @param scratch a folder that is the side's own; it need not exist yet
   * @throws CaseFailure if the runtime cannot be had, or its setup fails
   */
  public Side open(Case wanted, Path scratch, CaseLog log) throws IOException {

    BuildHost host = runtimes.get(wanted.site().runtime()).open(wanted, scratch);
    try {
      CaseSteps steps = new CaseSteps(wanted, instruments, host.folders());
      return new Side(steps, host, survey(steps, host, log), scratch, log, this);
    } catch (IOException | RuntimeException e) {
      try (host) {
        throw e;
      }
    }
  }

  /** Surveys each kind of host once, for all the cases that would find the same there. */
  private Machine survey(CaseSteps steps, BuildHost host, CaseLog log) throws IOException {
    Case wanted = steps.wanted();
    String script = Machine.survey(wanted.program().launcher(), wanted.preparation().requires());
    List<String> key =
        List.of(
            host.identity(),
            script,
            wanted.program().getClass().getName(),
            steps.environment().getOrDefault("PATH", ""));
    Machine known = machines.get(key);
    if (known != null) {
      return known;
    }
    Outcome outcome = host.ask(steps.inquiry(script, TIMEOUT));
    String what = wanted.site().setup().isBlank() ? "the look at the machine" : "the setup";
    if (!outcome.succeeded()) {
      log.add(what, outcome);
    }
    new FailureCause(outcome).requireSuccess(what, TIMEOUT);
    Machine machine = Machine.parse(Text.read(outcome.stdout()));
    if (!(wanted.program() instanceof Program.Plain) && machine.launcher() == null) {
      machine = machine.lacking(requireNonNullElse(wanted.program().launcher(), "mpirun"));
    }
    machines.put(key, machine);
    return machine;
  }
}
