package dev.ranksum.baseline;

import static dev.ranksum.baseline.Team.PORTABLE;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AcceptedSlowdownTest {
  private static final String AGAINST = "--against=main";
  private static final String LAPSED =
      "what was accepted for main x does not count against this base";

  private Team team;
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    team = Team.in(folder.resolve("project"));
    project = team.project();
    team.measures("timed", "x = 1.000");
    project.commit();
    team.branch("slow", () -> team.prints("x = 1.300"), AGAINST);
  }

  private void mainMovesOn() throws Exception {
    team.onMain(() -> project.write("README", project.git("rev-parse", "HEAD")));
  }

  private void squashIntoMain(String branch) throws Exception {
    team.onMain(() -> project.git("merge", "--squash", branch));
  }

  @Test
  void itLastsThroughUnrelatedCommitsAndCoversNoMore() throws Exception {
    mainMovesOn();
    team.run(AGAINST, "--fail-on=inconclusive").expect(OK);
    project.git("rebase", "--no-gpg-sign", "main");
    project.write("scenarios/s/out/notes", "another input\n");
    team.run(AGAINST, "--fail-on=inconclusive").expect(OK);
    team.prints("x = 1.690");
    team.run(AGAINST).expect(REGRESSED, "only +30 % is approved");
  }

  /** On another testbed, so that the base's speed says nothing. */
  @Test
  void itIsSpentOnceMergedAndStaysSoWhenALaterOneReplacesIt() throws Exception {
    mainMovesOn();
    squashIntoMain("slow");
    team.prints("x = 1.690");
    assertThat(project.ranksum("run", AGAINST, "--testbed=other").expect(REGRESSED).output())
        .doesNotContain(LAPSED);
    project.git("checkout", ".");

    team.branch("slower", () -> team.prints("x = 1.690"), AGAINST);
    mainMovesOn();
    team.run(AGAINST).expect(OK);
    squashIntoMain("slower");
    project.git("checkout", "slow");
    team.prints("x = 2.197");
    project.ranksum("run", AGAINST, "--testbed=other").expect(REGRESSED, LAPSED);
  }

  @Test
  void itLapsesWhenTheBaseGotTheSlowdownWithoutItsApproval() throws Exception {
    team.onMain(() -> team.prints("x = 1.300"));
    team.merge("main");
    team.run(AGAINST).expect(OK);
    team.prints("x = 1.690");
    team.run(AGAINST).expect(REGRESSED, LAPSED);
    project.ranksum("approve").expect(OK, "accepted main x");
    project.commit();
    mainMovesOn();
    team.run(AGAINST).expect(OK);
  }

  @Test
  void theApprovedCodeStaysApprovedOnAMachineThatHasDrifted() throws Exception {
    Path machine = project.write("../machine", "100");
    team.onMain(
        () -> {
          project.write("scenarios/s/out/x", "10");
          project.replace(
              "scenarios/s/s.scenario.yaml",
              "cat out/*",
              "echo x = $(($(cat out/x) * $(cat " + machine + ")))");
        });
    team.branch("drifting", () -> project.write("scenarios/s/out/x", "13"), AGAINST);
    mainMovesOn();
    Files.writeString(machine, "140");
    team.run(AGAINST).expect(OK);
  }

  @Test
  void oneOfTheFirstFormatHoldsAgainstItsOwnBaseOnly() throws Exception {
    project.write(
        PORTABLE,
        """
    {"schema_version": 1, "case": "s", "whole_sources": [], "metrics": [],
     "approved": {"date": "2026-01-01", "run": "1", "tools": {}},
     "accepted": [{"region": "main", "labels": {}, "measure": "x", "reduce": "max",
                   "against": "BASE", "value": 1.3}]}
    """
            .replace("BASE", project.git("rev-parse", "main").strip()));
    project.commit();
    team.run(AGAINST).expect(OK);
    mainMovesOn();
    team.run(AGAINST).expect(REGRESSED, LAPSED);
  }

  @Test
  void aLostGainInACountLastsOnlyWhileTheBaseKeepsItsValue() throws Exception {
    project.git("checkout", "main");
    team.measures("exact", "x = 100");
    team.begin();
    team.prints("x = 80");
    project.commit();
    team.branch("back", () -> team.prints("x = 100"), AGAINST);
    mainMovesOn();
    team.run(AGAINST).expect(OK);
    team.onMain(() -> team.prints("x = 10"));
    team.run(AGAINST).expect(REGRESSED, "10 -> 100");
  }
}
