package dev.ranksum.run.review;

import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gates that the run itself does not exercise, or cannot read. */
class UnknownGatesTest {
  private static final String SKIPPED = "requires: no-such-tool\ncommand: 'true'\n";
  private static final String COUNTED =
      """
      command: echo n = 7
      repetitions: 1
      collect: {format: regex, pattern: 'n = (?<value>.+)', kind: exact}
      """;

  private Sandbox project;

  @BeforeEach
  void startOnMain(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder);
    project.write(".gitignore", "reports/\n");
    project.scenario("s", COUNTED);
    project.git("init", "-b", "main");
  }

  private Sandbox.Result review(String... more) {
    return project.ranksum(
        Stream.concat(
                Stream.of("run", "--against", "main", "--fail-on", "weakened"), Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void aLowerFalseAlarmRateLoosensWhatMayHaveTimings() throws Exception {
    project.scenario("t", SKIPPED);
    project.commit();
    project.scenario("s", COUNTED + "false_alarm_rate: 0.1%");

    review().expect(FAIL_ON, "loosened     t: false-alarm rate 1 % -> 0.1 %");
    review("--filter", "s").expect(OK);
  }

  @Test
  void aBaselineOfAnotherTestbedIsAGateToo() throws Exception {
    project.scenario("s", COUNTED.replace("exact", "exact, portable: false"));
    project.runAndApprove("--testbed", "far");
    project.commit();
    project.shell("rm -r baselines");

    review().expect(FAIL_ON, "the baseline on far is deleted");
  }

  @Test
  void aDamagedBaselineOfAnotherTestbedIsListed() throws Exception {
    project.scenario("s", COUNTED.replace("exact", "exact, portable: false"));
    project.runAndApprove("--testbed", "far");
    project.commit();
    project.shell("find baselines -path '*far/s.*' -exec sh -c 'echo { >$0' {} ';'");

    review().expect(FAIL_ON, "a baseline file cannot be read");
  }

  @Test
  void theGatesOfAScenarioThatTheBaseCannotReadAreUnknown() throws Exception {
    project.runAndApprove();
    project.scenario("s", COUNTED + "no_such_key: 1");
    project.commit();
    project.scenario("s", COUNTED);

    review().expect(FAIL_ON, "the base's scenario cannot be read");
  }

  @Test
  void anEditOfACollectorThatReadNothingAtTheBaseIsListed() throws Exception {
    project.scenario("s", COUNTED.replace("'n = ", "'m = "));
    project.commit();
    project.scenario("s", COUNTED);

    review().expect(FAIL_ON, "the regex collector's pattern");
  }

  @Test
  void aDeletedScenarioIsGoneOnlyWithinThePathsOfTheRun() throws Exception {
    project.write("scenarios/s/near.scenario.yaml", COUNTED);
    project.scenario("far", COUNTED);
    project.commit();
    String path = project.root.resolve("scenarios/s").toString();

    project.shell("rm -r scenarios/far");
    review(path).expect(OK);
    project.shell("rm scenarios/s/near.scenario.yaml");
    review(path).expect(FAIL_ON, "the scenario near");
  }
}
