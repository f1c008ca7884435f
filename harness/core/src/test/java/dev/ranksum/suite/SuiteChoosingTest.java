package dev.ranksum.suite;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The options and the printed commands that choose among a suite's tests. */
class SuiteChoosingTest {

  @TempDir Path folder;

  @Test
  void aSuiteThatDidNotBuildIsRunAgainWholeAndThenOnlyItsRedTests() throws IOException {
    String tests =
        Suites.shell("a*", "false", "")
            + Suites.shell("ab", "true", "")
            + Suites.shell("x,y[1]", "false", "");
    Sandbox project = Suites.of(folder, tests + "broken(\n", "");
    project.ranksum("run").expect(FAILED);
    Suites.of(folder, tests, "");

    project.ranksum("run", "--failed", "--fail-fast").expect(FAILED, "1 failed, 2 skipped");
    project.ranksum("run", "--failed").expect(FAILED, "2 failed, 1 new");
    String output = project.ranksum("run", "--failed").expect(FAILED).output();

    assertThat(Suites.verdicts(project)).containsOnlyKeys("a*", "x,y[1]");
    assertThat(output)
        .contains("run --filter 'suite[test=a\\*]' --filter 'suite[test=x,y[1]]'\n")
        .doesNotContain("gone");
    project.ranksum("run", "--exclude", "a\\*", "--exclude", "x*").expect(OK, "1 case: 1 new");
  }

  @Test
  void aScenarioIsNotTakenForTheTestOfItsName() throws IOException {
    Sandbox project = Suites.of(folder, Suites.shell("heat", "true", ""), "");
    project.printing("heat", "exact", "calls = 1");
    project.runAndApprove("--exclude", "suite");
    project.printing("heat", "exact", "calls = 2");

    project.ranksum("run").expect(REGRESSED, " run --failed\n", " approve heat --reason");

    project.ranksum("approve", "heat").expect(OK, "Changed 1 baseline file");
    project.ranksum("run", "--failed").expect(OK, "1 case: 1 passed");
  }
}
