package dev.ranksum.baseline;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApproveTest {
  private static final String FILE = "baselines/portable/s.json";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.printing("s", "exact", "a = 100\nb = 100");
    project.runAndApprove("--testbed", "t");
  }

  private Sandbox.Result run(String output) throws IOException {
    project.write("scenarios/s/out.txt", output);
    return project.ranksum("run", "--testbed", "t", "--gate", "exact");
  }

  @Test
  void itTakesWhatMovedAndLeavesWhatPassed() throws IOException {
    project.write("ranksum.yaml", "defaults: {tolerances: [{measure: a, band: 5%}]}");
    run("a = 104\nb = 200\nc = 1").expect(REGRESSED);
    Map<String, String> before = project.baselines();
    project.ranksum("approve", "--dry-run").expect(OK, "nothing was written");
    assertThat(project.baselines()).isEqualTo(before);
    project
        .ranksum("approve", "--reason", "on \"purpose\"")
        .expect(OK, "regressed main b (sum) 100 -> 200", "new main c");
    assertThat(
            project
                .read(FILE)
                .lines()
                .filter(line -> line.contains("\"value\""))
                .map(line -> line.replaceAll(".*\"value\": (\\d+).*", "$1")))
        .containsExactly("100", "200", "1");
    assertThat(project.read(FILE))
        .contains("\"schema_version\": 2", "on \\\"purpose\\\"", "\"ranksum\":")
        .doesNotContain("total");
    run("a = 108\nb = 200\nc = 1").expect(REGRESSED);
  }

  @Test
  void aRunCanBeApprovedPieceByPieceAndFromElsewhere() throws IOException {
    run("a = 200\nb = 200").expect(REGRESSED);
    Files.move(
        project.root.resolve("reports/latest/results.json"), project.root.resolve("artifact.json"));
    Trees.delete(project.root.resolve("reports"));
    project.ranksum("approve").expect(BAD_INPUT, "there are no results");
    project
        .ranksum("approve", "--from", "artifact.json", "--metric", "*/z")
        .expect(BAD_INPUT, "no metric matches");
    project.ranksum("approve", "--from", "artifact.json", "--metric", "*/a").expect(OK);
    assertThat(project.read(FILE)).contains("\"value\": 200", "\"value\": 100");
    project.ranksum("approve", "--from", "artifact.json").expect(OK);
    run("a = 200\nb = 200").expect(OK);
  }

  @Test
  void theLastRunIsFoundWhereverItsReportWent() throws IOException {
    project.write("scenarios/s/out.txt", "a = 7\nb = 100");
    project.ranksum("run", "--output", "elsewhere").expect(OK);
    project.ranksum("approve").expect(OK, "100 -> 7");
  }

  @Test
  void aBaselineThatChangedSinceTheRunIsRefusedButLineEndsAreNoChange() throws IOException {
    run("a = 200\nb = 100").expect(REGRESSED);
    String original = project.read(FILE);
    project.write(FILE, original.replace("\"value\": 100", "\"value\": 150"));
    Map<String, String> edited = project.baselines();
    project.ranksum("approve").expect(BAD_INPUT, "has changed since the run");
    assertThat(project.baselines()).isEqualTo(edited);
    project.write(FILE, original.replace("\n", "\r\n"));
    project.ranksum("approve").expect(OK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      ~  "case"~           | <<<<<<< HEAD                | s.json:3: the baseline has merge-conflict marks
      "schema_version": 2  | "schema_version": 9         | Use a newer Ranksum
      "value": 100,        | ~~                          | lacks its value
      "source"             | "kind": "roughly", "source" | "main/a"
      "source"             | "gate": false, "source"     | unknown key "gate"
      "value": 100,        | "reason": "mine",           | "run" is missing
      "metrics"            | "metrix"                    | "metrics" is missing
      "main/b": {          | "main/c": {                 | two entries were mixed up
      "main/b"             | "b"                         | must be REGION/MEASURE
      "main/b"             | "main/a"                    | Duplicate field
      "case": "s"          | "case": "other"             | is the baseline of other
      """)
  void anUnreadableBaselineFailsItsCaseAndIsNotOverwritten(
      String old, String damage, String message) throws IOException {
    project.printing("fine", "exact", "a = 1");
    project.replace(FILE, old, damage);
    String damaged = project.read(FILE);
    run("a = 100\nb = 100").expect(BAD_INPUT, message);
    assertThat(project.verdict("fine")).isEqualTo("new");
    project.ranksum("approve", "--prune").expect(FAILED, "refused s");
    assertThat(project.read(FILE)).isEqualTo(damaged);
  }

  @Test
  void aVanishedMetricFailsUntilItIsPruned() throws IOException {
    run("a = 100").expect(FAILED, "main b is in the baseline, but was not measured", "--prune");
    assertThat(project.metric("s", "main", "b").get("verdict").asText()).isEqualTo("missing");
    project.ranksum("approve").expect(FAILED, "add --prune");
    assertThat(project.read(FILE)).contains("\"main/b\"");
    project.ranksum("approve", "--prune").expect(OK, "deleted main b");
    run("a = 100").expect(OK);
  }

  @Test
  void anOrphanFailsAnUnfilteredRunUntilItIsPruned() throws IOException {
    project.printing("renamed", "exact", "a = 1");
    Trees.delete(project.root.resolve("scenarios/s"));
    project.ranksum("run", "--filter", "renamed").expect(OK);
    project.ranksum("run").expect(FAILED, "no case belongs to baselines/portable/s.json");
    project.ranksum("approve").expect(OK, "--prune");
    assertThat(project.root.resolve(FILE)).exists();
    project.ranksum("approve", "--prune").expect(OK, "deleted the file");
    assertThat(project.baselines().keySet()).allMatch(file -> file.endsWith("renamed.json"));
  }

  @Test
  void aCaseOfAnotherTestbedOrOneThatIsBackIsNoOrphan() throws IOException {
    project.write("ranksum.yaml", "testbeds: {big: {ranks: 8}}");
    project.runAndApprove("--testbed", "big");
    project.ranksum("run").expect(OK);
    String scenario = project.read("scenarios/s/s.scenario.yaml");
    project.scenario("s", "name: other\n" + scenario);
    project.ranksum("run").expect(FAILED);
    project.scenario("s", scenario);
    project.ranksum("approve", "--prune").expect(OK);
    assertThat(project.root.resolve(FILE)).exists();
  }

  @Test
  void aRegressionThatTheRunLeftOutIsNotTaken() throws IOException {
    project.write("scenarios/s/out.txt", "a = 900\nb = 100");
    project.ranksum("run", "--gate", "result").expect(OK);
    project
        .ranksum(
            "compare",
            "scenarios/s/out.txt",
            "scenarios/s/out.txt",
            "--format",
            "regex",
            "--set",
            "pattern=a = (?<value>.*)")
        .expect(OK);
    project.ranksum("approve").expect(OK);
    assertThat(project.read(FILE)).doesNotContain("\"value\": 900");
  }

  @Test
  void aBrokenScenarioDoesNotOrphanItsBaseline() throws IOException {
    project.scenario("s", "comand: x");
    project.ranksum("run").expect(BAD_INPUT);
    project.ranksum("approve", "--prune").expect(OK);
    assertThat(project.root.resolve(FILE)).exists();
  }

  @Test
  void resultsCannotPointOutsideTheBaselines() throws IOException {
    project.write("precious.json", "mine");
    String results = "reports/latest/results.json";
    project.replace(
        results,
        "\"orphans\": []",
        "\"orphans\": [{\"path\": \"../precious.json\", \"digest\": \""
            + Digest.of("mine")
            + "\"}]");
    project.replace(results, "\"testbed\": \"t\"", "\"testbed\": \"../..\"");
    project.ranksum("approve", "--prune").expect(BAD_INPUT, "cannot name a testbed");
    assertThat(project.read("precious.json")).isEqualTo("mine");
  }

  @Test
  void samplesAreAddedRunByRunAndOnlyOnce() throws IOException {
    project.printing("t", "timed", "x = 1.000");
    project.runAndApprove("--filter", "t", "--testbed", "t");
    project.write("scenarios/t/out.txt", "x = 1.020");
    project.ranksum("run", "--filter", "t", "--testbed", "t").expect(OK);
    project.ranksum("approve", "--add-samples", "--metric", "main/x").expect(OK, "now 2 runs");
    project
        .ranksum("approve", "--add-samples", "--metric", "main/x")
        .expect(OK, "Nothing to approve");
    assertThat(project.read("baselines/testbeds/t/t.json"))
        .contains("\"value\": 1.01", "[1, 1, ", "[1.02, ");
  }
}
