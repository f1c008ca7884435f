package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Findings that many cases share, and the commands that the reports give for them. */
class ToldOnceTest {

  private static final int CASES = 40;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.scenario(
        "s",
        """
        matrix: {n: %s}
        repetitions: 1
        warmup: 0
        command: sh run.sh {{ n }}
        collect:
          - {format: regex, pattern: '(?<region>\\w+) (?<measure>\\w+) = (?<value>\\S+)', kind: exact}
          - {format: regex, pattern: '(?<measure>\\w+) is (?<value>\\S+)', kind: result}
        """
            .formatted(IntStream.rangeClosed(1, CASES).boxed().toList()));
    program("n", "3", "1", "");
  }

  /** Each value is a shell's arithmetic on {@code n}. */
  private void program(String sums, String barriers, String energy, String first)
      throws IOException {
    project.write(
        "scenarios/s/run.sh",
        "n=$1; %s\necho Sum calls = $((%s)); echo Barrier calls = $((%s)); echo energy is $((%s)).000\n"
            .formatted(first, sums, barriers, energy));
  }

  private static List<String> lines(String text, String with) {
    return text.lines().filter(line -> line.contains(with)).toList();
  }

  /** Types the first command that follows some words. */
  private Sandbox.Result type(String text, String after) {
    String rest = text.substring(text.indexOf(after));
    return project.ranksum(
        rest.substring(rest.indexOf("ranksum "))
            .lines()
            .findFirst()
            .orElseThrow()
            .replaceAll("^ranksum (-C \\S+ )?|</.*|'", "")
            .replace("results.json", "reports/latest/results.json")
            .split(" ", -1));
  }

  private String report(String name) throws IOException {
    return project.read("reports/latest/" + name);
  }

  @Test
  void aFindingIsToldOnceAndApprovedWithoutTheOthersOfItsCases() throws IOException {
    project.runAndApprove();
    program("n + (n % 3 > 0) * 50", "3 + (n % 4 == 0)", "1 + (n == 1)", "");

    String output = project.ranksum("run").expect(REGRESSED).output();

    assertThat(lines(output, "Sum calls")).hasSize(1);
    assertThat(output).contains("likewise in 26 more cases (+125 % to +2500 %)");
    assertThat(lines(report("summary.md"), "Sum calls")).hasSize(2);
    assertThat(lines(report("index.html"), "<article")).hasSize(3);
    assertThat(lines(report("junit.xml"), "<testcase")).hasSize(CASES);
    assertThat(lines(output, "ranksum ")).allMatch(line -> !line.contains("s[n="));

    type(report("summary.md"), "Sum calls")
        .expect(OK, "Changed 27 baseline", "with other findings");
    type(report("index.html"), "Sum calls in").expect(OK, "already hold");
    String again =
        type(output, "Run again").expect(REGRESSED, "30 cases: 1 changed, 10 regressed").output();
    assertThat(again).doesNotContain("Sum calls");
    type(output, "Sum calls").expect(BAD_INPUT, "has no finding", "Nothing was approved");
  }

  @Test
  void aCountThatRoseIsNotToldWithOneThatFell() throws IOException {
    program("n", "3", "5", "");
    project.runAndApprove();
    program("n", "3", "n % 2 ? 6 : 4", "");

    String output = project.ranksum("run").expect(REGRESSED).output();

    assertThat(lines(output, "likewise in 19 more cases")).hasSize(2);
    type(output, "5 -> 6").expect(OK, "This approves 20 changed answers");
  }

  @Test
  void aMetricThatManyCasesLostIsPrunedByItsOwnCommandOnly() throws IOException {
    program("n", "3", "1", "echo Gone calls = 1");
    project.runAndApprove();
    program("n + 9", "3", "1", "[ $((n % 2)) = 0 ] || echo Gone calls = 1");
    String output = project.ranksum("run").expect(FAILED, "approve --suggested --prune").output();

    type(output, "Sum calls").expect(OK, "Changed 40 baseline");
    assertThat(project.read("baselines/portable/s.n=2.json")).contains("Gone");
    type(output, "Gone calls").expect(OK, "Changed 20 baseline");

    project.ranksum("run").expect(OK);
  }

  @Test
  void failuresThatDifferOnlyInTheirNamesAreOneAndTheRestIsApproved() throws IOException {
    program(
        "n",
        "3",
        "1",
        "[ $((n % 3)) != 1 ] || { echo no input_$n.dat >&2; exit $((n == 40 ? 9 : 1)); }");
    project.scenario("needy", "requires: no-such-tool\ncommand: x");

    String output = project.ranksum("run").expect(FAILED).output();

    assertThat(lines(output, "no input_")).hasSize(2);
    assertThat(output).contains("likewise in 12 more cases", "likewise in 25 more cases");
    assertThat(output.lines()).hasSizeLessThan(CASES + 20);
    type(output, "If intended")
        .expect(
            OK, "Left 14 cases that failed: s[n=1], s[n=4]", "Left 1 case that the run skipped");
    assertThat(lines(project.ranksum("approve").expect(FAILED).output(), "refused")).hasSize(2);
    project.ranksum("run").expect(FAILED, "14 failed, 1 skipped, 26 passed");
  }

  @Test
  void aBrokenSharedBuildIsToldOnce() throws IOException {
    project.write("ranksum.yaml", "builds: {all: {build: echo no compiler >&2; false}}");
    project.scenario("s", "uses: all\nmatrix: {n: [1, 2, 3, 4, 5]}\ncommand: 'true'");
    project.scenario("t", "uses: all\ncommand: 'true'");

    String output = project.ranksum("run").expect(FAILED, "likewise in 5 more cases").output();

    assertThat(lines(output, "log")).singleElement().asString().endsWith("logs/s.n=1.log");
  }

  @Test
  void aWarningOfManyCasesIsToldOnce() throws IOException {
    project.runAndApprove();
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "collect:",
        "tolerances: [{region: Sum, measure: calls, gate: false}]\ncollect:");

    String output = project.ranksum("run").expect(OK).output();

    for (String text : List.of(output, report("summary.md"), report("index.html"))) {
      assertThat(lines(text, "no longer gated: Sum calls"))
          .singleElement()
          .asString()
          .contains("Likewise in 39 more cases");
    }
    assertThat(project.results().get("warnings")).hasSize(CASES);
  }

  @Test
  void runAgainTakesWhatWasRedAndNoMore() throws IOException {
    project.runAndApprove();
    program("n + (n % 5 == 0)", "3", "1", "");
    project.ranksum("run").expect(REGRESSED);
    String summary = report("summary.md");
    String page = report("index.html");
    String junit = report("junit.xml");

    type(summary, "Run again").expect(REGRESSED, "8 cases: 8 regressed");
    type(page, "Run again").expect(REGRESSED, "8 cases: 8 regressed");
    String output = type(junit, "Run again").expect(REGRESSED, "1 case: 1 regressed").output();
    assertThat(output).contains(" run --filter 's[n=5]'\n");
  }
}
