package dev.ranksum.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.launch.Machine;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.Workplace;
import dev.ranksum.model.Case;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LateText;
import dev.ranksum.model.Program;
import dev.ranksum.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Readies workplaces, and does once what many cases need: surveys and shared builds. */
final class Workshop {
  private final Map<List<String>, Machine> machines = new HashMap<>();

  /** For each shared build that was tried, why it failed; empty if it did not. */
  private final Map<List<String>, String> builds = new HashMap<>();

  Machine survey(Case wanted, Workplace place, CaseLog log) throws IOException {
    String launcher = wanted.program() instanceof Program.Mpi mpi ? mpi.launcher() : null;
    String script = Machine.survey(launcher, wanted.preparation().requires());
    Map<String, String> env = environment(wanted, place);
    List<String> key = List.of(place.identity(), script, env.getOrDefault("PATH", ""));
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
    machines.put(key, machine);
    return machine;
  }

  /**
   * Makes the shared builds that no case has made yet, copies the inputs, and runs the case's own
   * build.
   */
  void prepare(Case wanted, Workplace place, CaseLog log, Consumer<String> progress)
      throws IOException {
    for (Case.SharedBuild shared : wanted.preparation().uses()) {
      List<String> key = List.of(place.identity(), shared.name());
      String failure = builds.get(key);
      if (failure == null) {
        progress.accept("building " + shared.name());
        try {
          // Without the case's env: what is shared must not depend on which case came first.
          Step step =
              Step.strict(
                  wanted.site().setup(),
                  shared.command().render(place.places()),
                  MpiLauncher.PERMISSIONS,
                  shared.timeout());
          require(
              place.makeShared(shared.name(), step),
              "the shared build \"" + shared.name() + "\"",
              shared.timeout(),
              log,
              true);
          builds.put(key, "");
        } catch (CaseFailure e) {
          builds.put(key, e.getMessage() + " (its log is with " + wanted.id() + ")");
          throw e;
        }
      } else if (failure.isEmpty()) {
        place.useShared(shared.name());
      } else {
        throw new CaseFailure(failure);
      }
    }
    place.stage();
    LateText build = wanted.preparation().build();
    if (build != null) {
      Duration timeout = wanted.preparation().buildTimeout();
      require(
          place.build(
              Step.strict(
                  wanted.site().setup(),
                  build.render(place.places()),
                  environment(wanted, place),
                  timeout)),
          "the build",
          timeout,
          log,
          true);
    }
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
    wanted.site().env().forEach((name, value) -> env.put(name, value.render(place.places())));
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
      String hint = CaseLog.hint(outcome);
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
