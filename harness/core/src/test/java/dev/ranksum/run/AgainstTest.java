package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The timings are read from files, so that no verdict here depends on the machine's load. */
class AgainstTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder.resolve("project"));
    project.write(".gitignore", "reports/\n");
    project.printing("s", "timed", "x = 1.000");
    project.git("init", "-b", "main");
    project.commit();
  }

  private void takes(String seconds) throws IOException {
    project.write("scenarios/s/out.txt", "x = " + seconds);
  }

  @Test
  void timingsNeedNoBaselineAndTheWorkTreeStaysAsItIs() throws Exception {
    project.ranksum("run", "--against", "main", "--fail-on", "new").expect(OK, "1 passed");
    takes("1.300");
    project.ranksum("run", "--against", "main").expect(REGRESSED, "1 -> 1.3");
    assertThat(project.git("status", "--porcelain")).isEqualTo(" M scenarios/s/out.txt\n");
    assertThat(project.result("s").get("repetitions").asInt()).isEqualTo(10);
  }

  @Test
  void aFolderCanBeTheOtherSideAndABadNameIsRefused() throws IOException {
    new Sandbox(project.root.resolveSibling("old")).write("scenarios/s/out.txt", "x = 0.500");
    project.ranksum("run", "--against", "../old").expect(REGRESSED);
    project
        .ranksum("run", "--against", "mian")
        .expect(BAD_INPUT, "neither a folder nor a git revision");
  }

  @Test
  void anApprovedSlowdownCoversItsSizeAndItsBaseOnly() throws Exception {
    takes("1.300");
    project.ranksum("run", "--against", "main").expect(REGRESSED);
    project.ranksum("approve").expect(OK, "accepted main x");
    project.ranksum("run", "--against", "main").expect(OK);
    takes("1.600");
    project.ranksum("run", "--against", "main").expect(REGRESSED, "only +30 % is approved");
    takes("1.300");
    project.commit();
    takes("1.690");
    project.ranksum("run", "--against", "main").expect(REGRESSED);
  }

  @Test
  void countsAreHeldToTheirBaselineAndElseToTheOtherSide() throws Exception {
    project.printing("s", "exact", "x = 10");
    project.commit();
    takes("11");
    project.ranksum("run", "--against", "main").expect(REGRESSED, "10 -> 11");
    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--against", "main").expect(OK, "1 passed");
  }

  @Test
  void anOtherSideThatFailsIsReportedAndGatesNothingInSilence() throws Exception {
    takes("nothing");
    project.commit();
    takes("1.000");
    project
        .ranksum("run", "--against", "main", "--fail-on", "new")
        .expect(FAIL_ON, "judged against its stored baseline alone");
  }

  /** The same code is slower today, as on a machine that has drifted. */
  private void approveThenDrift() throws Exception {
    project.write(".gitignore", "reports/\nmachine\n");
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "cat out.txt",
        "echo x = $(($(cat out.txt) * $(cat " + project.write("machine", "100") + ")))");
    project.write("scenarios/s/out.txt", "10");
    project.runAndApprove();
    project.commit();
    project.write("machine", "150");
  }

  @Test
  void aSuspectedSlowdownIsSettledBesideTheApprovedCode() throws Exception {
    approveThenDrift();
    project.ranksum("run").expect(OK, "confirming a slowdown", "1 passed");
    project.ranksum("run", "--no-confirm").expect(REGRESSED);
    project.write("scenarios/s/out.txt", "12");
    project.ranksum("run").expect(REGRESSED, "the stored baseline suggested +80 %", "(+20 %");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFirstApprovalThatIsCommittedWithItsScenarioCanBeConfirmed(boolean fromSource)
      throws Exception {
    Path machine = project.write("machine", "100");
    project = new Sandbox(project.root.resolveSibling("fresh"));
    project.write("solver.c", "");
    project.git("init");
    if (fromSource) {
      project.commit();
    }
    project.write(".gitignore", "reports/\n");
    project.printing("s", "timed", "");
    Files.delete(project.root.resolve("scenarios/s/out.txt"));
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "cat out.txt",
        "echo x = $(cat " + machine + (fromSource ? " {{ source_dir }}/solver.c)" : ")"));
    project.runAndApprove();
    project.commit();
    Files.writeString(machine, "150");
    project.ranksum("run").expect(OK, "confirming a slowdown", "1 passed");
  }

  @Test
  void aShallowCloneOrOtherCodeFallsBackToTheStoredRuleAndSaysSo() throws Exception {
    approveThenDrift();
    project.write("README", "later");
    project.commit();
    project.git("clone", "--depth=1", project.root.toUri().toString(), "../shallow");
    new Sandbox(project.root.resolveSibling("shallow"))
        .ranksum("run")
        .expect(REGRESSED, "this clone is shallow");

    project.ranksum("run", "--no-confirm").expect(REGRESSED);
    project.ranksum("approve").expect(OK);
    project.write("scenarios/s/out.txt", "20");
    project.commit();
    project
        .ranksum("run")
        .expect(REGRESSED, "does not have the files and commands that were approved");
  }
}
