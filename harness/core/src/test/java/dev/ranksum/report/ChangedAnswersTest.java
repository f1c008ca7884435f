package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedAnswersTest {
  private static final String CAUTION = "approves a changed answer";

  private Sandbox project;

  /** Lines {@code NAME = NUMBER} are counts, and lines {@code NAME is NUMBER} are answers. */
  static void solver(Sandbox project, String name, String more, String lines) throws IOException {
    project.write("scenarios/" + name + "/out.txt", lines + "\nsteps = 1\nmass is 1");
    project.scenario(
        name,
        """
        command: cat out.txt
        repetitions: 1
        warmup: 0
        collect:
          - {format: regex, pattern: '(?<measure>\\w+) = (?<value>\\S+)', kind: exact}
          - {format: regex, pattern: '(?<measure>\\w+) is (?<value>\\S+)', kind: result}
        """
            + more);
  }

  private static String lines(int count, String form) {
    return IntStream.range(0, count)
        .mapToObj(i -> form.replace("#", Integer.toString(i)) + "\n")
        .collect(joining());
  }

  private String report(String name) throws IOException {
    return project.read("reports/latest/" + name);
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void aFailedCaseWithChangedAnswersLeadsAndNoneOfThemIsCut() throws IOException {
    solver(project, "crashing", "", "n = 1");
    solver(project, "chatty", "", lines(50, "calls# = 1"));
    solver(
        project, "wrong", "", lines(7, "energy# is 1.000") + lines(50, "calls# = 1") + "lost = 1");
    project.runAndApprove();
    project.scenario("crashing", "command: exit 1");
    solver(project, "chatty", "", lines(50, "calls# = 9"));
    solver(project, "wrong", "", lines(7, "energy# is 1.030") + lines(50, "calls# = 9"));

    String output =
        project
            .ranksum("run")
            .expect(FAILED, "and 47 more findings", "and 50 more findings")
            .output();
    for (String text :
        List.of(
            output.substring(output.indexOf("\n\n")), report("summary.md"), report("index.html"))) {
      assertThat(text)
          .contains("The answer changed in wrong.", CAUTION, "main lost is in the baseline");
      assertThat(text.substring(0, text.indexOf("crashing")))
          .contains(lines(7, "energy# 1 ").split("\n"));
    }
    assertThat(report("summary.md")).contains("- and 45 more");
    assertThat(report("index.html")).contains("46 more on its page");
    assertThat(report("cases/wrong.html"))
        .contains("<summary>50 more</summary>", "in wrong and 4 more");
    assertThat(
            project.ranksum("approve", "--prune").expect(FAILED, "with 7 changed answers").output())
        .startsWith("This approves 7 changed answers:\n  wrong: main energy0 1 -> 1.03");
  }

  @Test
  void moreChangedCasesThanAnyLimitAreAllShown() throws IOException {
    String matrix = "matrix: {n: " + IntStream.range(0, 66).boxed().toList() + "}";
    solver(project, "wrong", matrix, "energy is 1.000");
    project.runAndApprove();
    solver(project, "wrong", matrix, "energy is 1.030");
    project.ranksum("run").expect(REGRESSED, "The answer changed in 66 cases.", "and 63 more");
    assertThat(report("summary.md"))
        .contains(IntStream.range(0, 66).mapToObj(n -> "wrong\\[n=" + n + "\\]").toList());
    assertThat(report("summary.md")).contains("**changed** main energy in 66 cases");
    String page = report("index.html");
    assertThat(page.substring(page.indexOf("<article"), page.indexOf("</article>")))
        .contains("1.03 (+3 %)")
        .contains(IntStream.range(0, 66).mapToObj(n -> ">wrong[n=" + n + "]</a>").toList());
  }

  @Test
  void anUngatedAnswerIsNamedByTheCommandThatTakesIt() throws IOException {
    String ungated = "tolerances: [{measure: energy, gate: false}]";
    solver(project, "s", "", "energy is 1.000\ncalls = 1");
    project.runAndApprove();
    solver(project, "s", ungated, "energy is 1.030\ncalls = 9");
    project
        .ranksum("run")
        .expect(REGRESSED, CAUTION + ": main energy 1 -> 1.03 (+3 %) (not gated) in s");
    assertThat(project.ranksum("approve", "--metric", "*/calls", "--dry-run").output())
        .doesNotContain("answer");
    project
        .ranksum("approve", "--dry-run")
        .expect(OK, "This would approve 1 changed answer", "(not gated)");
  }

  @Test
  void anAnswerThatTheGateLeftOutIsOnlyApprovedByName() throws IOException {
    solver(project, "s", "", "energy is 1.000\ncalls = 1");
    project.runAndApprove();
    solver(project, "s", "", "energy is 1.030\ncalls = 9");
    assertThat(project.ranksum("run", "--gate", "exact").expect(REGRESSED).output())
        .doesNotContain(CAUTION);
    assertThat(project.ranksum("approve").expect(OK).output()).doesNotContain("answer");
    project.ranksum("approve", "--metric", "*/energy").expect(OK, "This approves 1 changed answer");
  }
}
