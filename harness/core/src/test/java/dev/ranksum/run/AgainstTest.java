package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    project
        .ranksum("run", "--against", "../old")
        .expect(REGRESSED, "both sides share scenarios/s/s.scenario.yaml");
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
    project
        .ranksum("run")
        .expect(
            OK,
            "confirming a slowdown",
            "1 inconclusive",
            "is as much worse than the stored baseline");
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
    project.ranksum("run").expect(OK, "confirming a slowdown", "1 inconclusive");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--gate=timed", "--against=main"})
  void whatSlowsBothSidesIsNeverPassedAndFromTwiceTheTimeIsRed(String option) throws Exception {
    approveThenDrift();
    project
        .ranksum("run", option, "--fail-on=inconclusive")
        .expect(FAIL_ON, "(+50 %)", "something that they share");
    project.write("machine", "200");
    project.ranksum("run", option).expect(REGRESSED, "(+100 %)", "something that they share");
    project.ranksum("approve").expect(OK);
    project.ranksum("run", option, "--fail-on=inconclusive").expect(OK, "1 passed");
  }

  @Test
  void aSlowdownThatHasPassedByTheTimeOfTheInterleavedRunIsCleared() throws Exception {
    Path builds = project.write("../builds", "");
    // The second build is the suspected run's own, and the third that of the approved code.
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "cat out.txt",
        "echo x = $(($(wc -l <%1$s) ==2?1500:1000))\nbuild: echo >>%1$s\nrepetitions: 5"
            .formatted(builds));
    project.runAndApprove();
    project.commit();
    project
        .ranksum("run", "--fail-on=inconclusive")
        .expect(OK, "confirming a slowdown", "1 passed");
  }

  @Test
  void confirmationClearsNothingOnceAnInstalledLibraryHasChanged() throws Exception {
    Sandbox system = new Sandbox(project.root.resolveSibling("system"));
    system.write("cost.c", "int cost(void) { return 100; }");
    String install = "cc -shared -fPIC -o libcost.so cost.c";
    system.shell(install);
    project.write(
        "scenarios/s/app.c",
        "#include <stdio.h>\nint cost(void);\nint main(void) { printf(\"x = %d\\ny = %d\\n\", cost(), cost()); }");
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "cat out.txt",
        "./app\nbuild: cc -o app app.c -L"
            + system.root
            + " -Wl,-rpath,"
            + system.root
            + " -lcost");
    project.runAndApprove();
    project.commit();
    system.replace("cost.c", "100", "130");
    system.shell(install);
    project
        .ranksum("run")
        .expect(REGRESSED, "since the baseline was approved: library libcost.so has changed");

    project.ranksum("approve", "--metric", "main/x").expect(OK);
    project.commit();
    project.ranksum("run").expect(REGRESSED, "main y", "library libcost.so has changed");
    project.ranksum("approve").expect(OK);
    project.commit();
    project.ranksum("run").expect(OK, "1 passed");
  }

  @Test
  void aFindingSaysHowTheRecipesDiffer() throws Exception {
    project.replace(
        "scenarios/s/s.scenario.yaml", "cat out.txt", "cat out\nbuild: echo x = 1.000 >out # -O2");
    project.commit();
    project.replace("scenarios/s/s.scenario.yaml", "1.000 >out # -O2", "3.000 >out");
    project
        .ranksum("run", "--against=main")
        .expect(
            REGRESSED,
            "the recipes differ",
            "build \"echo x = 1.000 >out\" -> \"echo x = 3.000 >out\"");
  }

  @Test
  void aScenarioThatTheBaseLacksIsBuiltFromItsSourcesAndNamesWhatItBorrowed() throws Exception {
    project.write("src/k.txt", "x = 1.000");
    project.commit();
    project.printing("fresh", "timed", "");
    project.replace(
        "scenarios/fresh/fresh.scenario.yaml",
        "cat out.txt",
        "cat k.txt\ninputs: [../../src/k.txt, out.txt]");
    project
        .ranksum("run", "--against=main", "--fail-on=new")
        .expect(
            FAIL_ON,
            "both sides share scenarios/fresh/fresh.scenario.yaml, scenarios/fresh/out.txt");
    project.write("src/k.txt", "x = 3.000");
    project.ranksum("run", "--against=main").expect(REGRESSED, "fresh: main x 1 -> 3");
  }

  @Test
  void whatGitIgnoresIsBorrowedOnlyWhereTheBaseFailsWithoutIt() throws Exception {
    project.write(".gitignore", "reports/\n*.o\n*.mesh\n");
    project.replace("scenarios/s/s.scenario.yaml", "cat out.txt", "sh src/run.sh\ninputs: [src]");
    project.write("scenarios/s/src/run.sh", "cat src/built.o || cat src/source");
    project.write("scenarios/s/src/source", "x = 1.000");
    project.commit();
    project.write("scenarios/s/src/source", "x = 2.000");
    project.write("scenarios/s/src/built.o", "x = 2.000");
    assertThat(project.ranksum("run", "--against=main").expect(REGRESSED, "1 -> 2").output())
        .doesNotContain("share");

    project.write("scenarios/s/src/run.sh", "cat src/made.mesh");
    project.write("scenarios/s/src/made.mesh", "x = 1.000");
    project.commit();
    project.ranksum("run", "--against=main").expect(OK, "both sides share", "made.mesh");
  }

  @Test
  void aCommandThatAsksGitForTheWorkTreeBorrowsFromIt() throws Exception {
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "cat out.txt",
        "cat $(git rev-parse --show-toplevel)/scenarios/s/out.txt");
    project.commit();
    takes("2.000");
    project
        .ranksum("run", "--against=main", "--fail-on=new")
        .expect(FAIL_ON, "both sides share scenarios/s/out.txt");
  }

  @Test
  void twoValuesWithinTheStoredBandAreNoRegression() throws Exception {
    project.printing("s", "exact", "x = 1000.0");
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "collect:",
        "tolerances: [{measure: x, band: 1%}]\ncollect:");
    project.runAndApprove();
    takes("992.0");
    project.commit();
    takes("1008.0");
    project.ranksum("run", "--against=main").expect(OK);
  }

  @Test
  void anotherUnitCanBeApproved() throws Exception {
    project.replace(
        "scenarios/s/s.scenario.yaml", "= (?<value>\\S+)", "= (?<value>\\S+) (?<unit>\\S+)");
    takes("1.000 laps");
    project.commit();
    takes("4.000 legs");
    project.ranksum("run", "--against=main").expect(REGRESSED, "legs");
    project.ranksum("approve", "s", "--reason", "a lap has four legs").expect(OK);
    project.ranksum("run", "--against=main").expect(OK);
    takes("8.000 legs");
    project.ranksum("run", "--against=main").expect(REGRESSED);
  }

  @Test
  void aTimeOfZeroCanBeApproved() throws Exception {
    takes("0.000");
    project.ranksum("run", "--against=main").expect(REGRESSED);
    project.ranksum("approve", "s", "--reason", "the phase is gone").expect(OK);
    project.ranksum("run", "--against=main").expect(OK);
  }

  @Test
  void aBaseThatIsNotThisProjectIsRefused() throws Exception {
    Sandbox other = new Sandbox(project.root.resolveSibling("other"));
    other.write("README.md", "");
    other.printing("unrelated", "timed", "x = 1");
    project.write("README.md", "");
    Files.createDirectory(project.root.resolveSibling("empty"));
    project.ranksum("run", "--against=../empty").expect(BAD_INPUT, "is not this project");
    project.ranksum("run", "--against=../other").expect(BAD_INPUT, "is not this project");
    other.git("init", "-b", "theirs");
    other.commit();
    project.git("fetch", other.root.toString(), "theirs");
    project.ranksum("run", "--against=FETCH_HEAD").expect(BAD_INPUT, "is not this project");
    project.ranksum("run", "--against=.", "--fail-on=new").expect(FAIL_ON, "the same folder");
  }

  @Test
  void aCaseThatOnlyTheBaseHasIsNamed() throws Exception {
    project.printing("retired", "timed", "x = 1.000");
    project.commit();
    Trees.delete(project.root.resolve("scenarios/retired"));
    project
        .ranksum("run", "--against=main")
        .expect(OK, "gone         retired: the scenario retired");
  }

  @ParameterizedTest
  @CsvSource({"exact, 90", "exact, 100", "result, 100"})
  void aStaleBaselineHidesNoLossAgainstTheBaseUntilThisChangeApprovesIt(String kind, String now)
      throws Exception {
    project.printing("s", kind, "x = 100");
    project.runAndApprove();
    takes("10");
    project.commit();
    takes(now);
    project
        .ranksum("run", "--against=main")
        .expect(REGRESSED, "10 -> " + now, "the baseline has 100");
    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--against=main").expect(OK, "1 passed");
    takes("95");
    project.ranksum("run", "--against=main").expect(REGRESSED);
  }

  @Test
  void anImprovementCanBeMadeToFailUntilItIsApproved() throws Exception {
    project.printing("s", "exact", "x = 100");
    project.runAndApprove();
    takes("10");
    project.ranksum("run").expect(OK, "1 improved");
    project.ranksum("run", "--fail-on=improved").expect(FAIL_ON, "--fail-on improved");
  }

  @Test
  void aSlowdownThatWasApprovedAgainstTheBaseDoesNotFailTheNextChange() throws Exception {
    project.runAndApprove();
    project.commit();
    takes("3.000");
    project.ranksum("run", "--against=main").expect(REGRESSED);
    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--against=main", "--fail-on=inconclusive").expect(OK);
    project.commit();
    project.ranksum("run", "--against=main", "--fail-on=inconclusive").expect(OK);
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
