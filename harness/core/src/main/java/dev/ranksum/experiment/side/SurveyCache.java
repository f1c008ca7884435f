package dev.ranksum.experiment.side;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.files.Text;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Surveys each kind of host once, for all the cases that would find the same there. */
final class SurveyCache {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final Map<List<String>, Machine> machines = new ConcurrentHashMap<>();

  Machine of(CaseSteps steps, BuildHost host, CaseLog log) throws IOException {
    Case wanted = steps.wanted();
    String script = Machine.survey(wanted.program().launcher(), wanted.preparation().requires());
    Map<String, String> env = steps.environment();
    List<String> key =
        List.of(
            host.identity(),
            script,
            wanted.program().getClass().getName(),
            env.getOrDefault("PATH", ""));
    Machine known = machines.get(key);
    if (known != null) {
      return known;
    }
    Outcome outcome = host.ask(new Step(wanted.site().setup(), script, env, TIMEOUT));
    String what = wanted.site().setup().isBlank() ? "the look at the machine" : "the setup";
    if (!outcome.succeeded()) {
      log.add(what, outcome);
    }
    FailureCause.requireSuccess(outcome, what, TIMEOUT);
    Machine machine = Machine.parse(Text.read(outcome.stdout()));
    if (!(wanted.program() instanceof Program.Plain) && machine.launcher() == null) {
      machine = machine.lacking(requireNonNullElse(wanted.program().launcher(), "mpirun"));
    }
    machines.put(key, machine);
    return machine;
  }
}
