package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ways in which something got worse beside a verdict that did not show it. */
class NothingHiddenTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private void approveThen(String kind, String before, String after) throws IOException {
    project.printing("s", kind, before);
    project.runAndApprove();
    project.write("scenarios/s/out.txt", after);
  }

  private void append(String yaml) throws IOException {
    project.write(
        "scenarios/s/s.scenario.yaml", project.read("scenarios/s/s.scenario.yaml") + yaml);
  }

  @Test
  void theLastDigitIsNamedWhereItLetsAResultPassAndZeroMeansZero() throws IOException {
    approveThen("result", "energy = 1.23456789012", "energy = 1.23456789013");
    project
        .ranksum("run")
        .expect(
            OK,
            "passed only because one step of the last printed digit",
            "main energy 1.23456789012 -> 1.23456789013");
    append("tolerances: [{measure: energy, band: 0%, absolute: 0}]");
    project.ranksum("run").expect(REGRESSED, "1 changed");
    project.write("scenarios/s/out.txt", "energy = 1.23456789012");
    assertThat(project.ranksum("run").expect(OK).output()).doesNotContain("warning");
  }

  @ParameterizedTest
  @CsvSource({
    "timed, time = 1.000, time = 0.000, did not run",
    "timed, time = 1.000, time = -1.000, negative",
    "exact, calls = 100, calls = -2147483548, overflow"
  })
  void whatNoWorkingProgramPrintsIsNoImprovement(
      String kind, String before, String after, String why) throws IOException {
    approveThen(kind, before, after);
    project.ranksum("run").expect(REGRESSED, why);
  }

  @Test
  void aCountMayFallToZero() throws IOException {
    approveThen("exact", "calls = 100", "calls = 0");
    project.ranksum("run").expect(OK, "1 improved");
  }

  @Test
  void aMetricWhoseDirectionWasTurnedAroundMayMoveNeitherWay() throws IOException {
    approveThen("timed", "score = 800.0", "score = 200.0");
    project.replace("scenarios/s/s.scenario.yaml", "kind: timed", "better: higher");
    project.ranksum("run", "--no-confirm").expect(REGRESSED, "higher is better");
  }

  @Test
  void aGrossChangeInUngatedTimeOrMemoryGetsALine() throws IOException {
    project.scenario(
        "s",
        "command: cat out.csv\ncollect: {format: csv, kind: timed}\nrepetitions: 5\ntolerances: [{case: s, gate: false}]");
    String csv =
        "region,measure,value,unit\nhalo,calls,1,\ntotal,time,%s,s\napplication,peak_memory,%s,MB\n";
    project.write("scenarios/s/out.csv", csv.formatted("1.000", "100"));
    project.runAndApprove();
    project.write("scenarios/s/out.csv", csv.formatted("1.300", "120"));
    assertThat(project.ranksum("run").expect(OK).output()).doesNotContain("not gated");
    project.write("scenarios/s/out.csv", csv.formatted("4.000", "2000"));
    project
        .ranksum("run")
        .expect(
            OK,
            "total time 1 s -> 4 s (+300 %), which is not gated",
            "application peak_memory 100 MB -> 2 GB");
  }

  @Test
  void aChangedAnswerComesBeforeAnyNumberOfCountsAndTheRestAreCounted() throws IOException {
    project.scenario(
        "s",
        """
        command: for i in $(seq 30); do echo f$i $(cat calls); done; echo energy = $(cat energy)
        collect:
          - {format: regex, pattern: '(?<region>f\\d+) (?<value>.+)', measure: calls, kind: exact}
          - {format: regex, pattern: '= (?<value>.+)', measure: energy, kind: result}
        """);
    project.write("scenarios/s/calls", "1");
    project.write("scenarios/s/energy", "100.00");
    project.runAndApprove();
    project.write("scenarios/s/calls", "2");
    project.write("scenarios/s/energy", "103.00");
    project.ranksum("run").expect(REGRESSED, "1 changed");
    assertThat(project.result("s").get("message").asText())
        .isEqualTo("main energy 100 -> 103 (+3 %); and 30 more");
    assertThat(project.result("s").get("findings").findValuesAsText("text"))
        .last()
        .asString()
        .startsWith("and 11 more metrics");
  }

  @Test
  void pruningKeepsTheGateOfAMetricThatFewerRanksGive() throws IOException {
    project.scenario("s", "command: cat out.csv\ncollect: {format: csv}");
    String csv = "region,rank,calls\nhalo,0,1\nhalo,1,1\nio,0,%d\n";
    project.write("scenarios/s/out.csv", csv.formatted(5) + "io,1,5\n");
    project.runAndApprove();
    project.write("scenarios/s/out.csv", csv.formatted(5));
    project.ranksum("run").expect(FAILED, "some no longer give it");
    project.ranksum("approve", "--prune").expect(OK);
    project.ranksum("run", "--fail-on=new").expect(OK);
    project.write("scenarios/s/out.csv", csv.formatted(5000));
    project.ranksum("run").expect(REGRESSED, "5 -> 5000");
  }
}
