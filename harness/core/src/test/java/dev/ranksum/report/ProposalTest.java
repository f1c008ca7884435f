package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProposalTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.write("ranksum.yaml", "defaults: {repetitions: 1, warmup: 0}");
  }

  private void counting(String name, int cases, String calls) throws IOException {
    project.scenario(
        name,
        "matrix: {n: "
            + IntStream.range(0, cases).boxed().toList()
            + "}\n"
            + "command: echo calls = $(("
            + calls
            + "))\n"
            + "collect: [{format: regex, pattern: 'calls = (?<value>.*)', measure: calls, kind: exact}]");
  }

  @Test
  void manyCasesAreNamedInFewWordsThatTakeNoOther() throws IOException {
    counting("a", 8, "5");
    counting("b", 8, "5");
    project.ranksum("run").expect(OK, " approve --reason WHY\n");
    project.ranksum("approve").expect(OK);

    counting("a", 8, "9");
    counting("b", 8, "{{ n }}?1:9");
    project.ranksum("run").expect(REGRESSED, " approve a 'b[n=0]' --reason WHY\n");

    counting("b", 8, "{{ n }}?9:1");
    project.ranksum("run").expect(REGRESSED, " approve --except 'b[n=0]' --reason WHY\n");
    project
        .ranksum("approve", "--except", "b[n=00]")
        .expect(BAD_INPUT, "no case of the run matches");
    assertThat(project.ranksum("approve", "--except", "b[n=0]").expect(OK, "Changed 15 ").output())
        .doesNotContain("b[n=0]");
  }

  @Test
  void deletingABaselineWithoutACaseApprovesNothingElse() throws IOException {
    counting("kept", 1, "5");
    counting("retired", 1, "5");
    project.runAndApprove();
    Trees.delete(project.root.resolve("scenarios/retired"));
    project.scenario("crashed", "command: exit 1");
    assertThat(project.ranksum("run").output())
        .contains(" approve --prune-only 'baselines/*' --except '*' --reason WHY\n");
    project
        .ranksum("approve", "--prune-only", "baselines/*", "--except", "*")
        .expect(OK, "deleted the file");
    assertThat(project.baselines().keySet()).isNotEmpty().allMatch(file -> file.contains("kept"));
  }

  @Test
  void thePlaceholderIsNotStored() throws IOException {
    counting("a", 1, "5");
    project.ranksum("run").expect(OK);
    project.ranksum("approve", "--reason", "WHY").expect(OK, "so none is kept");
    assertThat(project.baselines().values()).isNotEmpty().noneMatch(file -> file.contains("WHY"));
  }

  /** The command that summary.md suggests, as arguments. */
  private String[] suggested() throws IOException {
    String command =
        project
            .read("reports/latest/summary.md")
            .lines()
            .filter(line -> line.contains("ranksum approve"))
            .findFirst()
            .orElseThrow();
    return command
        .strip()
        .replace("ranksum ", "")
        .replace("'", "")
        .replace("results.json", "reports/latest")
        .split(" ", -1);
  }

  @Test
  void theCommandOfAnEarlierReportApprovesNothing() throws IOException {
    counting("a", 1, "5");
    project.runAndApprove();
    Map<String, String> approved = project.baselines();
    counting("a", 1, "6");
    project.ranksum("run").expect(REGRESSED);
    String[] earlier = suggested();
    counting("a", 1, "6000");
    project.ranksum("run").expect(REGRESSED);

    project.ranksum(earlier).expect(BAD_INPUT, "Nothing was approved", "Reload the report");
    assertThat(project.baselines()).isEqualTo(approved);
    project.ranksum(suggested()).expect(OK, "5 -> 6000");
  }

  @Test
  void onlyTheCaseThatLostAGateIsPruned() throws IOException {
    project.write(
        "ranksum.yaml", "defaults: {repetitions: 1, tolerances: [{measure: aside, gate: false}]}");
    project.printing("lost", "exact", "kept = 1\ngate = 2\n");
    project.printing("more", "exact", "kept = 1\naside = 2\n");
    project.runAndApprove();
    project.printing("lost", "exact", "kept = 1\n");
    project.printing("more", "exact", "kept = 3\n");
    project.ranksum("run").expect(FAILED);

    project.ranksum(suggested()).expect(OK, "deleted main gate", "1 -> 3");
    assertThat(project.read("baselines/portable/more.json")).contains("main/aside");
  }
}
