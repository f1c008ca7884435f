package dev.ranksum.experiment.side;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.instrument.probe.Probe;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.Workplace;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Readies workplaces, and does once what many cases need: surveys and shared builds. */
public final class CaseBuilder {
  private final Map<List<String>, Machine> machines = new ConcurrentHashMap<>();

  /** For each shared build that was tried, why it failed; empty if it did not. */
  private final Map<List<String>, String> builds = new HashMap<>();

  public Machine survey(Case wanted, Workplace place, CaseLog log) throws IOException {
    String script = Machine.survey(wanted.program().launcher(), wanted.preparation().requires());
    Map<String, String> env = environment(wanted, place);
    List<String> key =
        List.of(
            place.identity(),
            script,
            wanted.program().getClass().getName(),
            env.getOrDefault("PATH", ""));
    Machine known = machines.get(key);
    if (known != null) {
      return known;
    }
    Outcome outcome =
        place.ask(new Step(wanted.site().setup(), script, env, Duration.ofMinutes(2)));
    require(
        outcome,
        wanted.site().setup().isBlank() ? "the look at the machine" : "the setup",
        Duration.ofMinutes(2),
        log,
        false);
    Machine machine = Machine.parse(new String(Files.readAllBytes(outcome.stdout()), UTF_8));
    if (!(wanted.program() instanceof Program.Plain) && machine.launcher() == null) {
      machine = machine.lacking(requireNonNullElse(wanted.program().launcher(), "mpirun"));
    }
    machines.put(key, machine);
    return machine;
  }

  /**
   * Makes the shared builds that no case has made yet, copies the inputs, and runs the case's own
   * build.
   */
  public void prepare(Case wanted, Workplace place, CaseLog log, Consumer<String> progress)
      throws IOException {
    for (Case.SharedBuild shared : wanted.preparation().uses()) {
      provide(shared, "the shared build \"" + shared.name() + "\"", wanted, place, log, progress);
    }
    Optional<Probe> probe = Probe.of(wanted);
    if (probe.isPresent()) {
      provide(probe.get().build(), "the build of the probe", wanted, place, log, progress);
    }
    place.stage(wanted.preparation().inputs());
    LateText build = wanted.preparation().build();
    if (build != null) {
      Duration timeout = wanted.preparation().buildTimeout();
      require(
          place.build(
              Step.strict(
                  wanted.site().setup(),
                  build.render(place.places(wanted)),
                  environment(wanted, place),
                  timeout)),
          "the build",
          timeout,
          log,
          true);
    }
  }

  private void provide(
      Case.SharedBuild shared,
      String what,
      Case wanted,
      Workplace place,
      CaseLog log,
      Consumer<String> progress)
      throws IOException {
    List<String> key = List.of(place.identity(), shared.name());
    synchronized (builds) {
      String failure = builds.get(key);
      if (failure == null) {
        progress.accept("building " + shared.name().replaceFirst("-.*", ""));
        try {
          // Without the case's env: what is shared must not depend on which case came first.
          Step step =
              Step.strict(
                  wanted.site().setup(),
                  shared.command().render(place.places(wanted)),
                  MpiLauncher.PERMISSIONS,
                  shared.timeout());
          require(place.makeShared(shared.name(), step), what, shared.timeout(), log, true);
          builds.put(key, "");
          return;
        } catch (CaseFailure e) {
          builds.put(key, e.getMessage() + " (its log is with " + wanted.id() + ")");
          throw e;
        }
      }
      if (!failure.isEmpty()) {
        throw new CaseFailure(failure);
      }
    }
    place.useShared(shared.name());
  }

  static Map<String, String> environment(Case wanted, Workplace place) {
    Map<String, String> env = new HashMap<>(MpiLauncher.PERMISSIONS);
    env.putAll(ownEnvironment(wanted, place));
    return env;
  }

  /** What the scenario sets, which every rank must see. */
  static Map<String, String> ownEnvironment(Case wanted, Workplace place) {
    Map<String, String> env = new TreeMap<>();
    if (wanted.program() instanceof Program.Mpi mpi && mpi.placement().cpusPerRank() != null) {
      env.put("OMP_NUM_THREADS", mpi.placement().cpusPerRank().toString());
    }
    Probe.of(wanted).ifPresent(probe -> env.putAll(probe.environment(place)));
    wanted.site().env().forEach((name, value) -> env.put(name, value.render(place.places(wanted))));
    return env;
  }

  private static void require(
      Outcome outcome, String what, Duration timeout, CaseLog log, boolean alwaysLog)
      throws IOException {
    if (alwaysLog || !outcome.succeeded()) {
      log.add(what, outcome);
    }
    requireSuccess(outcome, what, timeout);
  }

  static void requireSuccess(Outcome outcome, String what, Duration timeout) throws IOException {
    if (outcome.timedOut()) {
      throw new CaseFailure(
          what
              + " timed out after "
              + Numbers.quantity(timeout.toMillis() / 1e3, "s", 6)
              + ". If it only needs longer, raise its timeout.");
    }
    if (!outcome.succeeded()) {
      String hint = FailureCause.of(outcome);
      // A launcher's own exit codes do not mean what a shell's do.
      throw new CaseFailure(
          what
              + " failed with "
              + (hint.matches(".*\\bmpi(run|exec)\\b.*")
                  ? "exit code " + outcome.status()
                  : outcome.describeStatus())
              + hint);
    }
  }
}
