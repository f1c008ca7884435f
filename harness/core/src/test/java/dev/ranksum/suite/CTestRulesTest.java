package dev.ranksum.suite;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds Ranksum's pass, fail and skip to those of the real ctest. */
class CTestRulesTest {
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)Test +#\\d+: (.*?) \\.+ *(?:\\*\\*\\*)?(Passed|Skipped|Not Run \\(Disabled\\)|\\w+)");

  @TempDir static Path folder;
  private static Sandbox project;
  private static final Map<String, String> OF_CTEST = new LinkedHashMap<>();

  @BeforeAll
  static void askCtest() throws Exception {
    project = Suites.of(folder.resolve("a project's"), "", "");
    project.write(
        "CMakeLists.txt", Files.readString(Path.of("src/test/resources/suites/rules.cmake")));
    project.shell("cmake -B ../oracle && cd ../oracle && { ctest >log 2>&1 || true; }");
    LINE.matcher(project.read("../oracle/log"))
        .results()
        .forEach(
            line ->
                OF_CTEST.put(
                    line.group(1),
                    switch (line.group(2)) {
                      case "Passed" -> "new";
                      case "Skipped", "Not Run (Disabled)" -> "skipped";
                      default -> "failed";
                    }));
    assertThat(OF_CTEST).hasSizeGreaterThan(40).containsValues("new", "skipped", "failed");
  }

  @Test
  void everyTestEndsAsUnderCtestAndInItsOrder() throws Exception {
    project
        .ranksum("run")
        .expect(
            FAILED,
            "the test failed with exit code 3: broken",
            "the test printed what marks a failure: ERROR: 2 cells",
            "the test timed out after 200 ms",
            "the test was not run, since the setup of its fixture, bad_setup, printed nothing that matches",
            "Does the build make it?");
    assertThat(Suites.verdicts(project)).containsExactlyEntriesOf(OF_CTEST);
    assertThat(project.read("reports/latest/junit.xml").split("<testcase ", -1))
        .hasSize(OF_CTEST.size() + 1);
  }

  @Test
  void soItDoesSideBySide() throws Exception {
    project.ranksum("run", "--jobs", "2").expect(FAILED);
    assertThat(Suites.verdicts(project)).isEqualTo(OF_CTEST);
  }

  @Test
  void soItDoesInEachShard() throws Exception {
    Map<String, String> verdicts = new HashMap<>();
    for (String shard : List.of("1/3", "2/3", "3/3")) {
      project.ranksum("run", "--shard", shard);
      Suites.verdicts(project)
          .forEach((name, verdict) -> assertThat(verdicts.put(name, verdict)).isNull());
    }
    assertThat(verdicts).isEqualTo(OF_CTEST);
  }

  @Test
  void aTestCanBeLaunchedAgainAndAlone() throws Exception {
    Path again =
        project.write("other/again.scenario.yaml", "name: suite\nctest: app\nrepetitions: 3\n");
    project
        .ranksum(
            "run",
            again.toString(),
            "--filter",
            "only_once",
            "--filter",
            "second_step",
            "--filter",
            "*_data",
            "--filter",
            "runs_made*",
            "--filter",
            "restart_*")
        .expect(OK);
    assertThat(Suites.verdicts(project)).hasSize(9);
    assertThat(project.result(Suites.id("only_once")).get("repetitions").asInt()).isEqualTo(3);
  }
}
