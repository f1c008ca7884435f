package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.printing("s", "exact", "calls = 10");
  }

  private String summary() throws IOException {
    return project.read("reports/latest/summary.md");
  }

  private void commitFirst() throws Exception {
    project.write(".gitignore", "reports/\n");
    project.git("init", "-b", "main");
    project.commit();
  }

  @Test
  void manyProblemsAreCountedAndLeaveRoomForTheWarnings() throws IOException {
    for (int i = 0; i < 70; i++) {
      project.scenario("broken" + i, "comand: x");
    }
    project.ranksum("run", "--filter", "s", "--filter", "misspelt").expect(BAD_INPUT);
    assertThat(summary()).contains("And 6 more problems", "no case matches the filter");
  }

  @Test
  void whatFailOnDoesNotAcceptIsCounted() throws IOException {
    project.scenario(
        "needy",
        "requires: no-such-tool\ncommand: x\nmatrix: {n: "
            + IntStream.range(0, 30).boxed().toList()
            + "}");
    project
        .ranksum("run", "--fail-on", "skipped")
        .expect(FAIL_ON, "on the PATH; likewise in 29 more cases");
  }

  @Test
  void anImprovementThatFailsTheRunIsNotCalledUnjudged() throws IOException {
    project.runAndApprove();
    project.printing("s", "exact", "calls = 5");
    project.ranksum("run", "--fail-on", "improved").expect(FAIL_ON);
    assertThat(summary())
        .startsWith("## Ranksum: No regression was shown, but --fail-on does not accept 1 case.")
        .contains("**improved** s");
  }

  @Test
  void aBaseThatBorrowedIsInTheHeadline() throws Exception {
    commitFirst();
    project.ranksum("run", "--against", "main").expect(OK);
    assertThat(summary()).contains("Nothing got worse in 1 case.");
    project.printing("fresh", "exact", "calls = 10");
    project.ranksum("run", "--against", "main").expect(OK, "but in 1 the base borrowed");
    assertThat(summary()).doesNotContain("Nothing got worse");
    assertThat(project.read("reports/latest/index.html")).contains("banner inconclusive");
  }

  @Test
  void aBaseThatCouldNotBeRunIsInTheHeadline() throws Exception {
    project.runAndApprove();
    project.replace("scenarios/s/s.scenario.yaml", "cat out.txt", "exit 1");
    commitFirst();
    project.printing("s", "exact", "calls = 10");
    project.ranksum("run", "--against", "main").expect(OK, "but the base could not be run for 1");
    assertThat(summary()).doesNotContain("Nothing got worse");
  }
}
