package dev.ranksum.baseline;

import static dev.ranksum.baseline.Team.PORTABLE;
import static dev.ranksum.baseline.Team.TIMINGS;
import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeTest {
  private Team team;
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    team = Team.in(folder.resolve("project"));
    project = team.project();
  }

  @Test
  void neighboursNewMetricsAndDeletionsMergeAndKeepTheirReasons() throws Exception {
    team.measures("exact", "b = 1", "c = 1", "d = 1", "e = 1", "f = 1");
    team.begin();
    team.branch("left", () -> team.prints("b = 2", "f = 2"));
    team.branch(
        "right",
        () -> {
          team.prints("a = 3", "c = 3", "g = 3");
          Files.delete(project.root.resolve("scenarios/s/out/e"));
        });
    team.merge("left");
    assertThat(team.reasons(PORTABLE))
        .isEqualTo(
            Map.of(
                "main/a", "right", "main/b", "left", "main/c", "right", "main/d", "first", "main/f",
                "left", "main/g", "right"));
    team.run("--fail-on=new,improved").expect(OK, "1 passed");
  }

  @Test
  void twoApprovalsOfOneMetricConflictEvenIfTheyAgree() throws Exception {
    team.measures("exact", "a = 1", "b = 1");
    team.begin();
    team.branch("left", () -> team.prints("a = 2"));
    team.branch("right", () -> team.prints("a = 2"));
    team.clash("left");
    team.run().expect(BAD_INPUT, "merge-conflict marks");
  }

  @Test
  void timingsThatRanWithOtherSoftwareMerge() throws Exception {
    team.measures("timed", "a = 1.000", "b = 1.000");
    team.begin();
    for (String name : List.of("a", "b")) {
      team.branch(
          name,
          () -> {
            team.prints(name + " = 2.000");
            project.replace("scenarios/s/s.scenario.yaml", "cat out/*", "cat out/*; true " + name);
          },
          "--no-confirm");
      project.git("checkout", "main", "--", "scenarios/s/s.scenario.yaml");
      project.commit();
    }
    team.merge("a");
    assertThat(team.part(TIMINGS).metrics())
        .extracting(line -> line.ran().parts().get("command"))
        .containsExactly("cat out/*; true a", "cat out/*; true b", "cat out/*");
  }

  @Test
  void slowdownsThatTwoBranchesAcceptMergeAndBothCount() throws Exception {
    team.measures("timed", "a = 1.000", "b = 1.000");
    team.begin();
    team.branch("left", () -> team.prints("a = 1.300"), "--against=main");
    team.branch("right", () -> team.prints("b = 1.500"), "--against=main");
    team.merge("left");
    assertThat(team.part(PORTABLE).accepted())
        .extracting(one -> one.approval().orElseThrow().reason())
        .containsExactly("left", "right");
    team.run("--against=main", "--fail-on=inconclusive").expect(OK);
  }

  @Test
  void twoVariablesOfOneFileMergeWithAReferenceEach() throws Exception {
    project.write("scenarios/s/u", "u\n1.5\n2.5\n");
    project.write("scenarios/s/v", "v\n3.5\n4.5\n");
    project.scenario(
        "s", "command: paste -d, u v >grid.csv\ncollect: [{format: field, files: grid.csv}]");
    team.begin();
    team.branch("left", () -> project.replace("scenarios/s/u", "1.5", "7.5"));
    team.branch("right", () -> project.replace("scenarios/s/v", "3.5", "8.5"));
    team.merge("left");
    assertThat(team.reasons(PORTABLE).values()).containsExactlyInAnyOrder("left", "right");
    team.run("--fail-on=new").expect(OK, "1 passed");
  }

  @Test
  void theDiffOfOneCallHasItsNameItsValueOnceAndNoTiming() throws Exception {
    String profile =
        "region,rank,measure,value,unit\nMPI_Bcast,0,calls,111,count\nMPI_Bcast,1,calls,111,count\nMPI_Bcast,0,time,1.000,s\nMPI_Send,0,calls,5,count\n";
    project.write("scenarios/s/p.csv", profile);
    project.scenario(
        "s",
        "command: cat p.csv\ncollect: [{format: csv}]\ntolerances: [{measure: time, gate: false}]\nrepetitions: 5");
    team.begin();
    team.branch(
        "more",
        () ->
            project.write(
                "scenarios/s/p.csv", profile.replace("111", "444").replace("1.000", "3.000")));
    assertThat(project.git("diff", "--name-only", "main", "--", "baselines"))
        .isEqualToIgnoringNewLines(PORTABLE);
    assertThat(
            project
                .git("diff", "main", "--", "baselines")
                .lines()
                .dropWhile(line -> !line.contains("MPI_Bcast/calls"))
                .limit(6)
                .map(line -> line.replaceAll("\"(run|date)\".*", "...")))
        .containsExactly(
            "     \"MPI_Bcast/calls\": {",
            "-      \"value\": 222, \"ranks\": 2,",
            "+      \"value\": 888, \"ranks\": 2, ...",
            "+      \"reason\": \"more\",",
            "+      ...",
            "       \"source\": \"csv\",");
    project.ranksum("approve", "--metric", "MPI_Bcast/time").expect(OK, "1 s -> 3 s");
  }

  @Test
  void aRunIsPrunedAndApprovedPieceByPiece() throws Exception {
    team.measures("exact", "a = 1", "b = 1");
    team.begin();
    team.prints("a = 2");
    Files.delete(project.root.resolve("scenarios/s/out/b"));
    team.run().expect(FAILED);
    project.ranksum("approve", "--prune", "--metric", "main/b").expect(OK, "deleted main b");
    project.ranksum("approve", "--prune").expect(OK, "1 -> 2");
  }
}
