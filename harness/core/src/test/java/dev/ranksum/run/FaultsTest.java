package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.write("ranksum.yaml", "defaults: {repetitions: 2}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      {build: [echo 'x.c error' >&2, 'false', 'true'], command: 'true'}          | the build failed with exit code 1: x.c error
      {command: 'kill -SEGV $$'}                                                 | exit code 139 (segmentation fault)
      {command: no-such-program}                                                 | command not found
      {command: sleep 600, timeout: 200ms}                                       | timed out after 200 ms
      {command: echo diverged, checks: [{stdout: converged}]}                    | check failed: no line of standard output matches "converged"
      {command: echo NaN >&2, checks: [{absent: NaN}]}                           | must be absent, but line 1 of standard error
      {command: 'true', collect: [{format: csv}]}                                | there is no output
      {command: echo x, collect: [{format: tau}]}                                | wrote no file that matches
      {command: 'true', collect: [{format: csv, files: stale.csv}]}              | it could be stale
      {command: echo nan, collect: [{format: regex, pattern: '(?<value>.+)'}]}   | not finite
      {command: 'true', setup: 'false'}                                          | the setup failed
      {command: 'true', setup: "true\\nfalse\\ntrue"}                              | It stopped at line 2 of the setup: false.
      {command: "true\\nfalse && true\\ntrue"}                                     | exit code 1. It stopped at line 2: false && true. If that may fail, put
      {command: 'true', after: 'false; true'}                                    | "after" failed with exit code 1. It stopped at line 1
      {command: 'true', build: 'yes'}                                            | the build was stopped, since it printed more than 1 GiB: y.
      """)
  void aFaultFailsItsCaseAndNoOther(String scenario, String message) throws IOException {
    project.write("scenarios/bad/stale.csv", "time\n1\n");
    project.scenario("bad", scenario);
    project.printing("good", "exact", "x = 1");
    project.ranksum("run").expect(FAILED, message);
    assertThat(project.verdict("bad")).isEqualTo("failed");
    project.ranksum("approve").expect(FAILED, "refused bad");
    assertThat(project.baselines().keySet())
        .isNotEmpty()
        .allMatch(file -> file.endsWith("/good.json"));
  }

  @Test
  void ofALongOutputThatFailsACheckOnlyTheEndsStay() throws IOException {
    project.scenario("s", "command: yes | head -c 50000000\nchecks: [{stdout: converged}]");
    project.ranksum("run").expect(FAILED, "check failed");
    assertThat(Trees.files(project.root.resolve("reports"), path -> false))
        .allMatch(file -> file.toFile().length() < 8_100_000);
  }

  /** A tree deeper than a path may be long stands for any that cannot go, even for root. */
  @Test
  void aWorkFolderThatCannotBeClearedCostsNoResult() throws Exception {
    project.scenario(
        "litter",
        """
        command: mkdir -p ../%s && echo n = 1
        collect: [{format: regex, pattern: 'n = (?<value>.*)', kind: exact}]
        """
            .formatted(("d".repeat(200) + "/").repeat(25)));
    try {
      project.ranksum("run").expect(OK, "1 new");
      project.ranksum("approve").expect(OK);
      project.ranksum("run").expect(OK, "1 passed");
    } finally {
      new ProcessBuilder("rm", "-rf", project.root.resolve("reports").toString()).start().waitFor();
    }
  }

  @Test
  void aMissingToolSkipsByNameAndNothingRunIsAFailure() throws IOException {
    project.scenario("needy", "requires: [no-such-compiler]\ncommand: 'false'");
    project.scenario("parallel", "ranks: 2\nlauncher: no-such-mpirun\nmpi: 'false'");
    project
        .ranksum("run")
        .expect(FAILED, "needs no-such-compiler", "needs no-such-mpirun", "nothing ran");
    project.scenario("plain", "command: 'true'");
    project.ranksum("run").expect(OK);
    project.ranksum("run", "--fail-on", "skipped").expect(FAIL_ON);
  }

  @Test
  void aProjectWithoutScenariosIsNotGreen() {
    project.ranksum("run").expect(FAILED, "nothing ran");
  }

  @Test
  void everyRepetitionStartsAsTheBuildLeftIt() throws IOException {
    project.write("scenarios/s/input", "clean\n");
    project.scenario(
        "s",
        """
        build: mkdir kept; echo built > kept/file; ln -s kept/file link
        warmup: 1
        command: |
          set -e
          test ! -e made; test ! -e "$TMPDIR/scratch"; test "$(cat input link | xargs)" = 'clean built'
          if read -r line; then exit 1; fi
          mkdir -p made/deep; touch "$TMPDIR/scratch"; echo dirty >> input; rm -r kept link; touch kept
        """);
    project.ranksum("run").expect(OK);
    assertThat(project.read("scenarios/s/input")).isEqualTo("clean\n");
  }

  @Test
  void whatALaunchLeavesRunningIsEnded() throws IOException {
    Tools.require("setsid");
    String mark = "600." + ProcessHandle.current().pid();
    project.scenario("s", "command: setsid sleep " + mark + " &");
    project.ranksum("run").expect(OK);
    assertThat(Tools.processesWith("sleep " + mark)).isEmpty();
  }

  @Test
  void matrixValuesStayTextInCommandsAndFileNames() throws IOException {
    project.scenario(
        "s",
        """
        matrix: {v: ["a b", "it's", '"q"', "$(touch ran)", "../../up", "A", "a", "gr\u00f6\u00dfe", "", "x]=,*"]}
        env: {WANTED: "{{ v }}"}
        command: test {{ v }} = "$WANTED" && test "{{ v }}" = "$WANTED" && test ! -e ran && echo 1
        collect: [{format: regex, pattern: '(?<value>1)', kind: exact}]
        """);
    project.runAndApprove();
    project.ranksum("run", "--fail-on", "new").expect(OK, "10 passed");
    assertThat(Trees.children(project.root.resolve("baselines/portable")))
        .hasSize(10)
        .allMatch(Files::isRegularFile);
  }

  @Test
  void aSharedBuildIsMadeOnceAndSoIsItsFailure() throws IOException {
    Tools.require("cmake");
    Tools.require("gcc");
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(app C)\nadd_executable(app app.c)\n");
    project.write("app.c", "int main(void) { return 0; }\n");
    project.write(
        "ranksum.yaml",
        """
        defaults: {repetitions: 1}
        builds:
          app: echo made >> {{ source_dir }}/builds.txt && cmake {{ source_dir }} && cmake --build .
        """);
    for (int i = 0; i < 12; i++) {
      project.scenario("s" + i, "uses: app\ncommand: '{{ builds.app }}/app'");
    }
    project.ranksum("run").expect(OK, "12 new");
    project.write("app.c", "broken");
    project.ranksum("run").expect(FAILED, "12 failed", "the shared build \"app\" failed");
    assertThat(project.read("builds.txt")).isEqualTo("made\nmade\n");
  }

  @Test
  void oldRunsArePrunedAndAUsersFolderIsNotOverwritten() throws IOException {
    project.scenario("s", "command: 'true'");
    for (int i = 0; i < 12; i++) {
      project.ranksum("run").expect(OK);
    }
    assertThat(
            Trees.children(project.root.resolve("reports/runs")).stream()
                .filter(Files::isDirectory))
        .hasSize(10);
    project.write("site/index.html", "mine");
    project.ranksum("run", "--output", "site").expect(BAD_INPUT, "would be replaced");
    assertThat(project.read("site/index.html")).isEqualTo("mine");
    project.write("out/logs/job.log", "mine");
    project.ranksum("run", "--output", "out").expect(OK);
    project.ranksum("run", "--output", "out").expect(OK);
    assertThat(project.read("out/logs/job.log")).isEqualTo("mine");
  }
}
