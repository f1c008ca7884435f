package dev.ranksum.run.review;

import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.spec.Case;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.verdict.Strictness;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits of a scenario with no stored baseline, which are judged by what they do to the gates. */
class EffectsTest {
  private static final String FILE = "scenarios/s/s.scenario.yaml";
  private static final String SCENARIO =
      """
      command: sh run.sh && sh verify.sh
      after: grep -q 7 out_1.txt
      timeout: 5m
      checks: {absent: NaN}
      collect:
        - {format: regex, pattern: 'energy = (?<value>\\S+)', measure: energy, kind: result}
        - {format: regex, pattern: 'steps = (?<value>\\S+)', measure: steps, kind: exact, better: lower}
        - {format: field, files: "out_*.txt"}
      tolerances:
        - {kind: result, band: 1%}
      """;

  @TempDir static Path template;

  private Sandbox project;

  @BeforeAll
  static void commitOnMain() throws Exception {
    Sandbox main = new Sandbox(template);
    main.scenario("s", SCENARIO);
    main.write(
        "scenarios/s/run.sh",
        "echo energy = 1.2345 of 9.8765; echo steps = 10; echo 1 2 >out_0.txt; echo 3 7 >out_1.txt");
    main.write("scenarios/s/verify.sh", "exit 0");
    main.write(".gitignore", "reports/\n");
    main.git("init", "-b", "main");
    main.commit();
    main.git("checkout", "-b", "change");
  }

  @BeforeEach
  void branchOff(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder);
    project.shell("cp -a '" + template + "/.' .");
  }

  private Sandbox.Result review(String... more) {
    return project.ranksum(
        Stream.concat(
                Stream.of("run", "--against", "main", "--fail-on", "weakened"), Stream.of(more))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      "out_*.txt"                  # out_0.txt                       # out: the collector reads other values
      'energy = (?<value>\\S+)'    # 'of (?<value>\\S+)'             # main energy: the collector reads other values
      measure: energy              # measure: other                  # main energy: no longer collected
      better: lower                # better: higher                  # main steps: better lower -> higher
      energy, kind: result         # energy, kind: exact             # main energy: kind result -> exact
      kind: exact, better: lower   # kind: result                    # main steps: tolerance 0 % -> 1 %
      better: lower                # ungated: steps                  # main steps: no longer gated
      better: lower                # optional: true                  # collector's optional none -> "true"
      better: lower                # matches: first                  # collector's matches none -> "first"
      after: grep -q 7 out_1.txt   # ``                              # the step after: "grep -q 7 out_1.txt"
      grep -q 7                    # grep -q .                       # the step after no longer has "grep -q 7 out_1.txt"
      ` && sh verify.sh`           # ``                              # the command no longer has "sh verify.sh"
      sh verify.sh                 # sh verify.sh || true            # sh verify.sh || true", which can hide a failure
      sh verify.sh                 # test -f x && sh verify.sh; echo       # test -f x && sh verify.sh", which can hide a failure
      sh run.sh                    # sh run.sh 2>err.log             # where the check "absent" cannot see it
      timeout: 5m                  # timeout: 1h                     # timeout 300 s -> 3600 s
      timeout: 5m                  # timeout: 5m~repetitions: 1      # at most 3 -> 1 repetition
      """)
  void anEditThatIsNotShownToBeHarmlessFails(String old, String fresh, String told)
      throws IOException {
    project.replace(FILE, old, fresh.replace("~", "\n"));

    review().expect(FAIL_ON, told);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      "out_*.txt"                  # [out_0.txt, out_1.txt]
      energy = (?<value>\\S+)      # ^energy\\s*=\\s*(?<value>[-+.0-9e]+)
      `, better: lower`            # ``
      better: lower                # better: lower, optional: false, portable: true
      absent: NaN                  # absent: NaN|Inf
      sh verify.sh                 # sh verify.sh --strict; echo done
      out_1.txt                    # out_1.txt && grep -q 2 out_0.txt
      timeout: 5m                  # timeout: 1m~description: the solver~requires: sh
      """)
  void anEditWithTheSameEffectIsNotTold(String old, String fresh) throws IOException {
    project.replace(FILE, old, fresh.replace("~", "\n"));

    assertThat(review().expect(OK).output()).doesNotContain("did to the gates");
  }

  @Test
  void aCollectorMayFollowANewFormOfOutputAndTheAnswerIsStillHeld() throws IOException {
    project.replace(FILE, "'energy = ", "'E: ");
    project.replace("scenarios/s/run.sh", "energy = ", "E: ");
    assertThat(review().expect(OK, "passed").output()).doesNotContain("did to the gates");

    project.replace("scenarios/s/run.sh", "1.2345", "2.2345");
    review().expect(REGRESSED, "main energy 1.2345 -> 2.2345");
  }

  @Test
  void aFirstCollectorEndsTheGateOnTheWallTimeUnlessAToleranceKeepsIt() throws Exception {
    String timed = "command: echo v = 1\nrepetitions: 1\n";
    String collect = "collect: {format: regex, pattern: 'v = (?<value>.+)', kind: exact}\n";
    project.git("checkout", "main");
    project.scenario("t", timed);
    project.commit();

    project.scenario("t", timed + collect);
    review("--filter", "t").expect(FAIL_ON, "t: total time: no longer gated");
    project.scenario("t", timed + collect + "tolerances: [{region: total, gate: true}]");
    review("--filter", "t").expect(OK);
  }

  @Test
  void aCaseThatIsSkippedCountsOnlyIfTheBaseCouldRun() throws Exception {
    project.git("checkout", "main");
    project.scenario("runs", "ranks: 1\nlauncher: env\nmpi: 'true'\nrepetitions: 1");
    project.scenario("never", "requires: no-such-tool\ncommand: 'true'");
    project.commit();
    project.replace("scenarios/runs/runs.scenario.yaml", "env", "no-such-launcher");

    assertThat(
            review()
                .expect(
                    FAIL_ON,
                    "runs[ranks=1]: the case is skipped, since it now needs no-such-launcher")
                .output())
        .doesNotContain("never: the case is skipped");
    project.scenario("never", "requires: no-such-tool\ncommand: 'true'\ntolerances: {band: 90%}");
    review().expect(FAIL_ON, "never: other tolerances");
  }

  @Test
  void everyApprovalIsInTheResultsAndTheLargestLeads() throws Exception {
    project.git("checkout", "main");
    String counts = IntStream.range(0, 40).mapToObj(i -> "c" + i + " = 100\n").collect(joining());
    project.printing("many", "exact", counts + "z = 100\n");
    project.runAndApprove("--filter", "many");
    project.commit();
    project.printing("many", "exact", counts.replace("100", "101") + "z = 90000\n");
    project.ranksum("run", "--filter", "many").expect(REGRESSED);
    project.ranksum("approve", "--reason", "a new solver").expect(OK);

    review("--filter", "many")
        .expect(
            OK, "gates of main:\napproved     many: main z 100 -> 90000", "more, in the report");
    assertThat(project.results().at("/review/gates")).hasSize(41);
    assertThat(project.read("reports/latest/summary.md")).contains("main z 100");
  }

  /** The review must have a rule for each part of a case, or a reason why it needs none. */
  @Test
  void noPartOfACaseIsUnknownToTheReview() {
    assertThat(
            Stream.of(Case.class, Case.Schedule.class, Strictness.class)
                .flatMap(type -> Stream.of(type.getRecordComponents()))
                .map(RecordComponent::getName))
        .containsExactlyInAnyOrder(
            // They choose the case, which the review notices.
            "id",
            "formerNames",
            "file",
            "description",
            "tags",
            // Both sides run with their own, so a verdict or a skipped case shows what they do.
            "site",
            "testbed",
            "preparation",
            "warmup",
            "stated",
            // They are compared.
            "program",
            "after",
            "schedule",
            "checks",
            "collect",
            "tolerances",
            "limits",
            "scaling",
            "prediction",
            "expected",
            "suite",
            "min",
            "max",
            "timeout",
            "budget",
            "falseAlarmRate",
            "band",
            "norm",
            "ownBand",
            "allowsNothing",
            "named",
            "gate",
            "sameAcross",
            "place");
  }

  @Test
  void aFirstBaselineShowsWhatTheBaseGives() throws IOException {
    project.replace("scenarios/s/run.sh", "1.2345", "9.2345");
    project.runAndApprove();

    review().expect(OK, "approved     s: main energy 1.2345 -> 9.2345");
  }

  @Test
  void theGatesOfATestbedThatDoesNotRunAreComparedToo() throws Exception {
    project.write(
        "ranksum.yaml",
        "testbeds: {cluster: {checks: {stdout: steps}, tolerances: {measure: steps, band: 1%}}}");
    project.git("checkout", "main");
    project.commit();
    project.replace("ranksum.yaml", "{checks", "{setup: 'true', checks");
    assertThat(review().expect(OK).output()).doesNotContain("did to the gates");

    project.write("ranksum.yaml", "testbeds: {cluster: {tolerances: {measure: steps, band: 50%}}}");
    review()
        .expect(
            FAIL_ON, "1 % -> 50 %, on the testbed cluster", "\"steps\", on the testbed cluster");
  }
}
