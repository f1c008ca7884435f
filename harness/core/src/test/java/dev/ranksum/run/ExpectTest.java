package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.ExitCode;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checks that need no baseline, and the step between a launch and its collectors. */
class ExpectTest {
  @TempDir Path folder;

  private Sandbox printing(String line, String collector, String rest) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        "command: echo '"
            + line
            + "'\nrepetitions: 3\ncollect: {format: regex, pattern: '(?<measure>\\w+) = (?<value>\\S+)', "
            + collector
            + "}\n"
            + rest);
    return project;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      drift = 2e-14    | kind: result | below: 1e-13                | OK        | 1 metric with no baseline yet, and as expected
      drift = 3e-12    | kind: result | below: 1e-13                | REGRESSED | 3e-12 is not below 1e-13, as scenarios/s/s.scenario.yaml:4:9 expects
      drift = 1e-13    | kind: result | below: 1e-13                | REGRESSED | is not below
      drift = -1e-5    | kind: result | below: 1e-13                | REGRESSED | only by its sign
      drift = -1e-15   | kind: result | below: 1e-13                | OK        | as expected
      drift = -5       | kind: result | below: 1e-13, above: -inf   | OK        | as expected
      drift = -1e-5    | kind: result | below: 1e-13, above: -1e-13 | REGRESSED | is not above -1e-13
      drift = -80      | kind: result | below: -76                  | OK        | as expected
      drift = -76.03   | kind: result | equals: -76, band: 0.1%     | OK        | as expected
      drift = -76.08   | kind: result | equals: -76, band: 0.1%     | REGRESSED | -76.08 is not within 0.1 % of -76
      drift = 1e-20    | kind: result | equals: 0                   | REGRESSED | is not equal to 0
      drift = 1e-20    | kind: result | equals: 0, absolute: 1e-13  | OK        | as expected
      drift = 95       | unit: GB/s   | above: 90 GB/s              | OK        | as expected
      drift = 85000    | unit: MB/s   | above: 90 GB/s              | REGRESSED | 85 GB/s is not above 90 GB/s
      drift = 85       | unit: GB/s   | above: 90                   | OK        | Write the limit's unit
      drift = 95       | unit: ms     | above: 90 GB/s              | FAILED    | has another unit than the metric, which has s
      drift = 12       | kind: exact  | below: 10                   | REGRESSED | 12 is not below 10
      draft = 0        | kind: result | below: 1                    | FAILED    | nothing of that name was measured
      """)
  void aLimitHoldsFromTheFirstRunAndNoApprovalExcusesAMiss(
      String line, String collector, String limit, ExitCode code, String words) throws IOException {
    Sandbox project = printing(line, collector, "expect: {measure: drift, " + limit + "}");
    project.ranksum("run").expect(code, words);
    if (code != OK) {
      assertThat(
              project
                  .ranksum("approve", "--prune")
                  .expect(FAILED, "No baseline mends that")
                  .output())
          .doesNotContain("Changed");
      assertThat(project.baselines()).isEmpty();
      assertThat(project.ranksum("run").expect(code).output()).doesNotContain("If intended");
    }
  }

  @Test
  void aLimitAddsToTheBaselineAndAloneGatesWhatThatDoesNot() throws IOException {
    String limit = "expect: {measure: drift, below: 10}\n";
    printing("drift = 1", "kind: result", limit).runAndApprove();
    printing("drift = 1", "kind: result", limit)
        .ranksum("run")
        .expect(OK, "s: 1 metric within tolerance, and as expected");
    assertThat(
            printing("drift = 2", "kind: result", limit)
                .ranksum("run")
                .expect(REGRESSED, "1 -> 2")
                .output())
        .doesNotContain("as expected");
    String alone = limit + "tolerances: {measure: drift, gate: false}";
    printing("drift = 2", "kind: result", alone)
        .ranksum("run", "--fail-on=new")
        .expect(OK, "passed", "1 metric as expected");
    printing("drift = 20", "kind: result", alone)
        .ranksum("run")
        .expect(REGRESSED, "20 is not below 10");
  }

  @Test
  void aResultMeetsItsLimitOnEveryRankAndAFieldInEveryCell() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        "command: printf '0 5\\n1 -1\\n'\ncollect: {format: regex, pattern: '(?<rank>\\d) (?<mass>\\S+)', kind: result}\nexpect: {measure: mass, above: 0}");
    project.ranksum("run").expect(REGRESSED, "-1 is not above 0");
    for (String cell : List.of("-1", "nan")) {
      project.scenario(
          "s",
          "command: printf 'rho\\n5\\n"
              + cell
              + "\\n7\\n'\ncollect: {format: field}\nexpect: {region: rho, above: 0}");
      project.ranksum("run").expect(REGRESSED, "rho: ", "is not above 0");
    }
  }

  @Test
  void aFieldMeetsItsLimitInEveryRepetition() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        """
        command: echo >>COUNT; echo rho; if [ $(wc -l <COUNT) = 2 ]; then echo -1; else echo 5; fi
        repetitions: 3
        collect: {format: field}
        expect: {region: rho, above: 0}
        """
            .replace("COUNT", folder + "/n"));
    project.ranksum("run").expect(REGRESSED, "rho: -1 is not above 0");
  }

  private Sandbox printingEach(String values, String collector, String tolerances)
      throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        "matrix: {v: "
            + values
            + "}\ncommand: echo {{ v }}\nrepetitions: 1\ncollect: {format: regex, pattern: '(?<e>.+)', "
            + collector
            + "}\ntolerances: "
            + tolerances);
    return project;
  }

  @Test
  void aToleranceThatAsksForAgreementGatesItAlone() throws IOException {
    Sandbox project =
        printingEach("[1, 2]", "kind: result", "{measure: e, gate: false, same_across: v}");
    project.ranksum("run").expect(REGRESSED, "it depends on v");
    project.ranksum("run", "--gate=exact").expect(OK, "not the same across cases");
  }

  @Test
  void whatDiffersAcrossCasesAndIsNotRedIsNamed() throws IOException {
    String across = "kind: result, same_across: v";
    printingEach("[1, 2]", across, "{measure: e, gate: false}")
        .ranksum("run")
        .expect(OK, "not the same across cases: main e in s[v=2]");
    printingEach("[1.23456789012, 1.23456789013]", across, "[]")
        .ranksum("run")
        .expect(OK, "not the same across cases: main e in s[v=1.23456789013]");
    printingEach("[1, 2]", "kind: exact", "{measure: e, same_across: v}")
        .ranksum("run")
        .expect(FAIL_ON, "its same_across holds nothing");
  }

  @Test
  void aLimitForNoCaseIsRefusedAndAnInheritedOneThatMatchesNothingDoesNotPass() throws IOException {
    printing("a = 1", "kind: result", "expect: {case: 't[*]', measure: a, below: 0}")
        .ranksum("run")
        .expect(BAD_INPUT, "matches no case");
    Sandbox project = printing("a = 1", "kind: result", "");
    project.write("ranksum.yaml", "defaults: {expect: {measure: b, below: 0}}");
    project.ranksum("run").expect(FAIL_ON, "ranksum.yaml:1:20: this limit matches no metric");
    project.printing("t", "result", "c = 1");
    for (String shard : List.of("1", "2")) {
      project.ranksum("run", "--shard", shard + "/2", "--output", "shards/" + shard).expect(OK);
    }
    project.ranksum("report", "shards").expect(FAIL_ON, "this limit matches no metric");
  }

  @Test
  void aResultIsHeldEqualAcrossAnyAxisAndAFilterGivesOneWarning() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        """
        matrix: {threads: [1, 2], cells: [3, 4]}
        command: echo {{ cells }} 7 8
        repetitions: 1
        collect: {format: regex, pattern: '(?<mass>\\S+) (?<energy>\\S+) (?<heat>\\S+)', kind: result, same_across: threads}
        """);
    project.ranksum("run").expect(OK, "6 metrics gated");
    assertThat(project.ranksum("run", "--filter=*threads=1*").expect(OK, "were left out").output())
        .containsOnlyOnce("same_across");
    project.replace("scenarios/s/s.scenario.yaml", "7", "{{ threads }}");
    project
        .ranksum("run")
        .expect(REGRESSED, "main energy: it depends on threads: 2 here, 1 in s[cells=3,threads=1]");
    project.replace("scenarios/s/s.scenario.yaml", "across: threads", "across: thread");
    project.ranksum("run").expect(BAD_INPUT, "\"thread\" is no axis", "Did you mean \"threads\"");
  }

  @Test
  void aResultThatVariesWithinItsBandPointsToARace() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        "command: echo >>"
            + folder
            + "/n; echo 1.0000000000000$(wc -l <"
            + folder
            + "/n)\ncollect: {format: regex, pattern: '(?<sum>.+)', kind: result}");
    project.ranksum("run").expect(OK, "points to a race or an unordered sum: main sum");
  }

  @Test
  void groupsThatAreNotListedAsMeasuresAreLabels() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("log", "step 1 mass 5 energy 7\nstep 2 mass 6 energy 8\n");
    String pattern = "--set=pattern=step (?<step>\\d+) mass (?<mass>\\S+) energy (?<energy>\\S+)";
    project
        .ranksum("show", "log", "--csv", "--format=regex", pattern, "--set=measures=mass,energy")
        .expect(OK, "step=2,,,energy,8");
    project
        .ranksum("show", "log", "--format=regex", pattern, "--set=measures=mas")
        .expect(BAD_INPUT, "Did you mean \"mass\"");
  }

  @Test
  void afterRunsBeforeTheChecksAndCollectorsAndItsFailureFailsTheCase() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        """
        command: echo 3 >raw; echo converged >run.log
        after: [echo "sum $(cat raw)", cp run.log post.log]
        repetitions: 1
        checks: [{file: "*.log", pattern: converged, absent: NaN}]
        collect: {format: regex, pattern: 'sum (?<value>\\S+)', kind: result}
        """);
    project.ranksum("run").expect(OK);
    assertThat(project.metric("s", "main", "value").get("current").asInt()).isEqualTo(3);
    project.ranksum("run", "--dry-run").expect(OK, "after: echo");
    project.replace("scenarios/s/s.scenario.yaml", "cp run.log post.log", "echo NaN >post.log");
    project.ranksum("run").expect(FAILED, "no line of post.log matches \"converged\"");
    project.replace("scenarios/s/s.scenario.yaml", "echo NaN >post.log", "cat nothing");
    project
        .ranksum("run")
        .expect(FAILED, "the step \"after\" failed with exit code 1: cat: nothing");
    project.write("scenarios/s/old.log", "converged\n");
    project.scenario("s", "command: 'true'\nchecks: {file: old.log, pattern: converged}");
    project.ranksum("run").expect(FAILED, "wrote no file that matches old.log");
  }
}
