package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.TauFiles;
import dev.ranksum.testing.TauFiles.Timer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictsTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private void tolerate(String name, String rules) throws IOException {
    String file = "scenarios/" + name + "/" + name + ".scenario.yaml";
    project.write(file, project.read(file) + "tolerances: [" + rules + "]\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      exact  | 40       | 41       | regressed |
      exact  | 40       | 39       | improved  |
      exact  | 0        | 1        | regressed |
      exact  | 40.0     | 41.0     | regressed |
      exact  | 40       | 41       | regressed | {region: "*", band: 50%}
      exact  | 40       | 41       | regressed | {region: main, gate: false}
      exact  | 40       | 44       | passed    | {measure: x, band: 10%}
      exact  | 40       | 45       | regressed | {kind: exact, band: 10%}, {measure: x, band: 90%}
      result | 1.2345   | 1.2346   | changed   |
      result | 1.00     | 1.01     | changed   |
      result | 1.00     | 1.01     | changed   | {measure: x, band: 0.001%}
      result | 1.2345   | 1.2346   | passed    | {measure: x, band: 0.001%}
      result | 1.2345   | 1.2347   | changed   | {measure: x, band: 0.001%}
      result | 1.25     | 1.2512   | changed   | {measure: x, band: 0.01%}
      result | 1.23456789012 | 1.23456789013 | passed |
      result | 1.23456789012 | 1.23456789013 | changed | {band: 0%}
      result | 9.99999999999e-7 | 1.00000000000e-6 | passed |
      result | 0.12345678901234566 | 0.12345678901234577 | passed |
      exact  | 0.125    | 0.126    | regressed |
      exact  | 0.12534  | 0.125    | changed   |
      result | 1.2345   | 1.2343   | changed   |
      result | 1e-06    | 2e-06    | changed   |
      result | -76.4100 | -76.4200 | changed   |
      result | 5000000000000 | 5000000000001 | changed |
      result | 1.0000   | 1.0900   | passed    | {measure: x, band: 1%}, {measure: x, absolute: 0.1}
      result | 1.0000   | 1.0900   | changed   | {measure: x, band: 1%, absolute: 100ms}
      timed  | 1.000    | 1.040    | passed    |
      timed  | 1.000    | 1.300    | regressed |
      timed  | 1.000    | 0.700    | improved  |
      timed  | 1.9      | 2.0      | passed    |
      timed  | 1.000    | 1.300    | passed    | {case: s, band: 40%}
      timed  | 0.000    | 0.500    | regressed |
      """)
  void eachKindHasItsRule(String kind, String before, String after, String verdict, String rules)
      throws IOException {
    project.printing("s", kind, "x = " + before);
    tolerate("s", Objects.toString(rules, ""));
    project.runAndApprove();
    project.write("scenarios/s/out.txt", "x = " + after);
    project
        .ranksum("run")
        .expect(verdict.equals("regressed") || verdict.equals("changed") ? REGRESSED : OK);
    assertThat(project.verdict("s")).isEqualTo(verdict);
  }

  @Test
  void aResultThatLosesItsDigitsIsNotPassedInSilence() throws IOException {
    project.printing("s", "result", "x = 1.242769e+03");
    project.runAndApprove();
    project.printing("s", "result", "x = 1.25e+03");
    project.ranksum("run").expect(REGRESSED, "printed in steps of 10");
    project.ranksum("approve").expect(OK, "Changed 1 baseline file");
    project.ranksum("run").expect(OK, "1 passed");
  }

  @Test
  void aRunWithoutCasesCannotBeApproved() throws IOException {
    project.printing("s", "result", "x = 1");
    project.ranksum("run", "--filter", "other").expect(FAILED);
    project.ranksum("approve").expect(BAD_INPUT, "no case ran");
  }

  @Test
  void resultsHaveTheContractsFields() throws IOException {
    project.printing("s", "exact", "calls = 40");
    project.runAndApprove();
    project.write("scenarios/s/out.txt", "calls = 400");
    project
        .ranksum("run")
        .expect(
            REGRESSED,
            "main calls 40 -> 400 (+900 %)",
            "run --filter s",
            "approve s",
            "1 metric gated, 1 not judged");
    assertThat(project.results().get("schema_version").asInt()).isEqualTo(1);
    assertThat(project.result("s").get("metrics").get(0).toString())
        .contains(
            "\"region\":\"main\",\"labels\":{},\"measure\":\"calls\",\"reduce\":\"sum\",\"unit\":\"count\",\"kind\":\"exact\"",
            "\"baseline\":40,\"current\":400,\"change\":9,\"interval\":[9,9],\"samples\":[400,400,400]");
    project.ranksum("run", "--gate", "timed,result").expect(OK, "0 metrics gated");
  }

  @Test
  void aCountThatVariesAtFirstIsTimedAndOneThatStartsToVaryRegresses() throws IOException {
    String counter =
        "command: echo x >> {{ source_dir }}/n; echo x = $((100 + $(wc -l < {{ source_dir }}/n) % 2))";
    project.printing("early", "exact", "");
    project.replace("scenarios/early/early.scenario.yaml", "command: cat out.txt", counter);
    project.printing("late", "exact", "x = 101");
    project.runAndApprove();
    project.replace("scenarios/late/late.scenario.yaml", "command: cat out.txt", counter);
    project.ranksum("run").expect(REGRESSED, "varies between repetitions");
    assertThat(project.metric("early", "main", "x").get("kind").asText()).isEqualTo("timed");
    assertThat(project.verdict("early")).isEqualTo("passed");
    assertThat(project.verdict("late")).isEqualTo("regressed");
  }

  @Test
  void theBaselinePinsKindAndDirectionUntilApproved() throws IOException {
    project.printing("s", "exact", "x = 100");
    project.runAndApprove();
    project.printing("s", "timed, better: higher", "x = 101");
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("approve").expect(OK);
    project.ranksum("run").expect(OK);
    assertThat(project.metric("s", "main", "x").get("better").asText()).isEqualTo("higher");
  }

  @Test
  void timingsBelongToOneTestbed() throws IOException {
    project.printing("s", "timed", "x = 1.000");
    project.runAndApprove("--testbed", "fast");
    project.write("scenarios/s/out.txt", "x = 9.000");
    project.ranksum("run", "--testbed", "slow").expect(OK, "there is one for fast");
    project.ranksum("run", "--testbed", "slow", "--fail-on", "new").expect(FAIL_ON);
    assertThat(project.read("reports/latest/junit.xml")).contains("failures=\"1\"");
    project.ranksum("run", "--testbed", "fast").expect(REGRESSED);
  }

  @Test
  void wallTimeIsGatedWithoutCollectorsOrWhereNamed() throws IOException {
    project.scenario("bare", "command: 'true'\nrepetitions: 1");
    project.printing("unnamed", "exact", "x = 1");
    tolerate("unnamed", "{measure: time, band: 9%}, {region: nowhere, band: 1%}");
    project.printing("named", "exact", "x = 1");
    tolerate("named", "{region: total, band: 9%}");
    project
        .ranksum("run")
        .expect(OK, "unnamed.scenario.yaml:4:41: this tolerance matches no metric");
    assertThat(project.metric("bare", "total", "time").get("gated").asBoolean()).isTrue();
    assertThat(project.metric("named", "total", "time").get("gated").asBoolean()).isTrue();
    assertThat(project.metric("unnamed", "total", "time").get("gated").asBoolean()).isFalse();
  }

  @Test
  void anAnswerThatDependsOnTheRanksIsRedWithoutABaselineAndCannotBeApproved() throws IOException {
    project.scenario(
        "s",
        """
        ranks: [1, 2, 4]
        command: 'echo e = 1.{{ ranks == 4 ? "5000" : "4000" }}'
        collect: [{format: regex, pattern: '= (?<value>.*)', kind: result, same_across: ranks}]
        """);
    project
        .ranksum("run")
        .expect(REGRESSED, "depends on the number of ranks: 1.5 here, 1.4 in s[ranks=1]");
    assertThat(project.verdict("s[ranks=2]")).isEqualTo("new");
    project.ranksum("approve", "s[ranks=4]").expect(FAILED, "No baseline mends that");
    project.ranksum("run", "--filter", "s[ranks=4]").expect(OK, "same_across was not checked");
  }

  @Test
  void everyRanksResultIsGatedAndNoRankMayFallSilent() throws IOException {
    project.scenario(
        "s",
        "command: cat out.txt\ncollect: [{format: regex, pattern: 'r(?<rank>.) (?<value>.*)', kind: result}]");
    project.write("scenarios/s/out.txt", "r0 1.2345\nr1 7.6543");
    project.runAndApprove();
    project.write("scenarios/s/out.txt", "r0 -999.0\nr1 7.6543");
    project.ranksum("run").expect(REGRESSED, "on rank 0 it went from 1.2345 to -999");
    project.write("scenarios/s/out.txt", "r1 7.6543");
    project.ranksum("run").expect(FAILED, "some no longer give it");
  }

  @Test
  void aGateThatIsTakenAwayIsReportedUntilApproved() throws IOException {
    project.scenario("s", "command: 'true'\nrepetitions: 1");
    project.runAndApprove();
    project.printing("s", "exact", "x = 1");
    project.ranksum("run").expect(OK, "no longer gated: total time");
    project.ranksum("approve").expect(OK);
    assertThat(project.ranksum("run").output()).doesNotContain("no longer gated");
  }

  private void profile(IntFunction<List<Timer>> timers) throws IOException {
    TauFiles.write(project.root.resolve("scenarios/s/data"), 4, timers);
    project.scenario("s", "command: cp data/* .\ncollect: [{format: tau, files: 'profile.*'}]");
  }

  @Test
  void inACompleteSourceAnAbsentCountIsZero() throws IOException {
    Timer work = new Timer("work", 1, 1_000_000);
    profile(rank -> List.of(work));
    project.runAndApprove();
    profile(rank -> List.of(work, new Timer("MPI_Barrier()", 10, 5)));
    project
        .ranksum("run")
        .expect(REGRESSED, "MPI_Barrier() calls 0 -> 40, on all 4 ranks (each 0 -> 10)");
    assertThat(project.metric("s", "MPI_Barrier()", "calls").get("change").isNull()).isTrue();
    project.ranksum("approve").expect(OK);
    profile(rank -> List.of(work));
    project.ranksum("run").expect(OK, "improved");
  }

  @Test
  void approvingPartOfAProfileDoesNotMakeTheRestZero() throws IOException {
    profile(rank -> List.of(new Timer("a", 1, 5), new Timer("b", 1, 5)));
    project.ranksum("run").expect(OK);
    project.ranksum("approve", "--metric", "a/calls").expect(OK);
    project.ranksum("run").expect(OK);
    assertThat(project.metric("s", "b", "calls").get("verdict").asText()).isEqualTo("new");
  }

  @Test
  void workThatMovesToOneRankShowsAndNegligibleRegionsAreNotGated() throws IOException {
    profile(rank -> List.of(new Timer("work", 10, 1_000_000), new Timer("tiny", 1, 100)));
    project.runAndApprove();
    profile(rank -> List.of(new Timer("work", 10, 1_000_000), new Timer("tiny", 1, 900)));
    project.ranksum("run").expect(OK);
    profile(
        rank ->
            List.of(new Timer("work", rank == 2 ? 37 : 1, 1_000_000), new Timer("tiny", 1, 100)));
    project.ranksum("run").expect(REGRESSED, "work calls on the busiest rank 10 -> 37", "rank 2");
  }
}
