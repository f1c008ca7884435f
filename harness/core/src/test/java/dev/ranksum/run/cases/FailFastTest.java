package dev.ranksum.run.cases;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailFastTest {

  private static final String CALLS =
      "collect: [{format: regex, pattern: 'calls = (?<value>.*)', measure: calls, kind: exact}]\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.write("ranksum.yaml", "defaults: {repetitions: 1, warmup: 0}");
  }

  /** Four cases, each of which notes that it has started, and then runs a line with {@code $N}. */
  private void cases(String line) throws IOException {
    Files.deleteIfExists(project.root.resolve("started"));
    project.scenario(
        "s",
        "matrix: {n: [1, 2, 3, 4]}\nenv: {N: '{{ n }}'}\n%scommand: |\n  echo $N >> %s\n  %s\n"
            .formatted(CALLS, project.root.resolve("started"), line));
  }

  private List<String> verdicts() throws IOException {
    return project
        .results()
        .get("cases")
        .valueStream()
        .map(one -> one.get("verdict").asText())
        .toList();
  }

  @Test
  void theRestIsNamedKeepsItsBaselinesAndRunsWithFailed() throws IOException {
    cases("echo calls = 1");
    project.runAndApprove();
    cases("echo calls = $N");

    project.ranksum("run", "--fail-fast", "--fail-on", "skipped").expect(REGRESSED, "--fail-fast");

    assertThat(project.read("started").lines().distinct()).containsExactly("1", "2");
    assertThat(verdicts()).containsExactly("passed", "regressed", "skipped", "skipped");
    assertThat(project.results().get("problems")).isEmpty();
    assertThat(project.read("reports/latest/junit.xml"))
        .contains("tests=\"4\" failures=\"1\" errors=\"0\" skipped=\"2\"")
        .contains("not run, since --fail-fast stopped at s[n=2]");
    project.ranksum("approve", "--prune").expect(OK, "Changed 1 baseline file");
    assertThat(project.baselines()).hasSize(8);
    project.ranksum("run", "--failed").expect(REGRESSED, "3 cases: 2 regressed, 1 passed");
  }

  /** The first case never ends by itself, and is reported before the red one. */
  @Test
  void aCaseThatStillRunsIsEndedAndIsNoFailure() throws IOException {
    assumeThat(Runtime.getRuntime().availableProcessors()).isGreaterThan(1);
    cases("echo calls = 1");
    project.runAndApprove();
    cases("if [ $N = 1 ]; then sleep 3000; fi; echo calls = $N");

    project.ranksum("run", "--fail-fast", "--jobs", "2").expect(REGRESSED);

    assertThat(project.read("started")).doesNotContain("3", "4");
    assertThat(verdicts()).containsExactly("skipped", "regressed", "skipped", "skipped");
  }

  @Test
  void aGroupStopsAtItsFirstDisagreement() throws IOException {
    cases("echo calls = $N");
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "kind: exact}]",
        "kind: result}]\ntolerances: [{measure: calls, same_across: n}]");

    project.ranksum("run", "--fail-fast").expect(REGRESSED);

    assertThat(verdicts()).containsExactly("new", "changed", "skipped", "skipped");
  }

  @Test
  void shardsThatStoppedAreJoinedWhole() throws IOException {
    cases("[ $N != 1 ]; echo calls = 1");
    project.ranksum("run", "--shard=1/2", "--output=shards/1", "--fail-fast").expect(FAILED);
    project.ranksum("run", "--shard=2/2", "--output=shards/2").expect(OK);

    project.ranksum("report", "shards").expect(FAILED);

    assertThat(verdicts()).containsExactly("failed", "new", "skipped", "new");
    assertThat(project.results().get("problems")).isEmpty();
    project.ranksum("run", "--failed").expect(FAILED, "2 cases: 1 failed, 1 new");
  }
}
