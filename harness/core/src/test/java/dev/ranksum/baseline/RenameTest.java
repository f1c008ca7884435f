package dev.ranksum.baseline;

import static dev.ranksum.baseline.Team.PORTABLE;
import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Copies;
import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenameTest {
  private static final String RENAMED = "scenarios/fresh/fresh.scenario.yaml";

  private Team team;
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    team = Team.in(folder.resolve("project"));
    project = team.project();
  }

  private void rename(String was) throws Exception {
    project.git("mv", "scenarios/s", "scenarios/fresh");
    project.git("mv", "scenarios/fresh/s.scenario.yaml", RENAMED);
    project.write(RENAMED, "was: " + was + "\n" + project.read(RENAMED));
  }

  @Test
  void theOldFilesGateAndStayUntilAnApprovalMovesThemAll() throws Exception {
    team.measures("exact", "a = 1");
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "collect: [",
        "matrix: {n: [1]}\nafter: printf 'u,v\\n1.5,2.5\\n' >g.csv\ncollect: [{format: field, files: g.csv}, ");
    project.runAndApprove("--testbed", "other");
    team.begin();
    Map<String, String> before = project.baselines();
    rename("[never, s]");
    project.write("scenarios/fresh/out/a", "a = 2");
    team.run().expect(REGRESSED, "1 -> 2");
    project
        .ranksum("approve", "--prune", "--dry-run")
        .expect(OK, "moved from baselines/testbeds/other/s.n=1.json");
    assertThat(project.baselines()).isEqualTo(before);
    project.ranksum("approve", "--metric", "total/time").expect(OK);
    project.ranksum("approve", "--prune", "--reason", "two").expect(OK, "1 -> 2");
    assertThat(project.baselines().keySet())
        .containsExactlyInAnyOrderElementsOf(
            before.keySet().stream().map(file -> file.replace("/s.", "/fresh.")).toList());
    assertThat(team.reasons("baselines/portable/fresh.n=1.json"))
        .containsEntry("main/a", "two")
        .hasSize(3);
    project.replace(RENAMED, "was: [never, s]\n", "");
    team.run("--fail-on=new").expect(OK);
  }

  @Test
  void anOldFileIsAnOrphanOnlyBesideItsSuccessor() throws Exception {
    team.measures("exact", "a = 1");
    project.printing("other", "exact", "a = 1");
    team.begin();
    rename("s");
    team.run("--filter=other").expect(OK);
    project.ranksum("approve", "--prune").expect(OK);
    String old = project.read(PORTABLE);
    team.run().expect(OK);
    project.ranksum("approve").expect(OK, "moved from");
    project.write(PORTABLE, old);
    team.run().expect(FAILED, "no case belongs to " + PORTABLE);
    project.ranksum("approve", "--prune").expect(OK, "deleted the file");
  }

  @Test
  void aRenameMergesWithAnApprovalUnderTheOldName() throws Exception {
    team.measures("exact", "a = 1", "b = 1");
    team.begin();
    team.branch("more", () -> team.prints("a = 2"));
    team.branch("renamed", () -> rename("s"));
    team.merge("more");
    assertThat(team.reasons("baselines/portable/fresh.json")).containsEntry("main/a", "more");
    team.run().expect(OK, "1 passed");
  }

  @Test
  void itIsPairedWithTheBasesCaseAndKeepsItsHistory() throws Exception {
    team.measures("timed", "x = 1.000");
    project.commit();
    team.run("--history=../history").expect(OK);
    Copies.copy(project.root.resolve("scenarios"), project.root.resolve("../copy/scenarios"));
    rename("s");
    project.write("scenarios/fresh/out/x", "x = 1.300");
    assertThat(
            team.run("--against=main", "--history=../history")
                .expect(REGRESSED, "1 -> 1.3")
                .output())
        .doesNotContain("borrow", "gone since");
    assertThat(project.read("reports/latest/cases/fresh.html")).contains("over commits");
    team.run("--against=../copy").expect(REGRESSED, "1 -> 1.3");
  }

  @Test
  void aSlowdownIsConfirmedBesideTheApprovedCommitBeforeAndAfterTheMove() throws Exception {
    team.measures("timed", "x = 1.000");
    team.begin();
    rename("s");
    project.write("scenarios/fresh/out/x", "x = 1.500");
    team.run().expect(REGRESSED, "the stored baseline suggested");
    project.ranksum("approve", "--metric", "total/time").expect(OK, "moved from");
    project.commit();
    team.run().expect(REGRESSED, "the stored baseline suggested");
  }

  @Test
  void aRegressionFromBeforeTheMoveIsTracedToItsCommit() throws Exception {
    project.commit();
    team.measures("exact", "a = 1");
    project.replace("scenarios/s/s.scenario.yaml", "collect:", "repetitions: 1\ncollect:");
    team.begin();
    String approved = project.git("rev-parse", "HEAD").substring(0, 12);
    team.prints("a = 2");
    project.commit();
    String culprit = project.git("rev-parse", "HEAD").strip();
    rename("s");
    team.run().expect(REGRESSED);
    project.ranksum("approve", "--metric", "total/time").expect(OK, "moved from");
    project.commit();
    team.run().expect(REGRESSED, "since its baseline (2 commits, " + approved);
    project.ranksum("bisect", "fresh").expect(OK, culprit + " is the first bad commit");
  }

  @Test
  void aNameThatLivesOrIsClaimedTwiceIsRefusedAlsoInARunOfOneFile() throws Exception {
    project.scenario("s", "command: 'true'");
    project.scenario("fresh", "command: 'true'\nwas: s");
    team.run(RENAMED)
        .expect(BAD_INPUT, RENAMED + ":2:6", "still the name of scenarios/s/s.scenario.yaml");
    project.scenario("s", "name: third\ncommand: 'true'\nwas: s");
    team.run(RENAMED).expect(BAD_INPUT, "scenarios/s/s.scenario.yaml also says that it was");
  }

  @Test
  void resultsTakeNoFilesFromAScenarioThatIsBack() throws Exception {
    team.measures("exact", "a = 1");
    team.begin();
    rename("s");
    team.run().expect(OK);
    project.git("reset", "--hard");
    project.ranksum("approve").expect(BAD_INPUT, "has changed since the run");
    assertThat(project.git("status", "--porcelain")).isEmpty();
  }
}
