package dev.ranksum.suite;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.suite.Suites.id;
import static dev.ranksum.suite.Suites.shell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that do not end the same way in each launch. */
class UnsteadyTestsTest {
  private static final String MARKED = "FAIL_REGULAR_EXPRESSION WRONG";

  @TempDir Path folder;

  /** A test that runs one script in its first launch, and another in each later one. */
  private String changing(String name, String first, String later, String properties) {
    return shell(
        name,
        "if mkdir %s 2>/dev/null; then %s; else %s; fi"
            .formatted(folder.resolve(name), first, later),
        properties);
  }

  private Sandbox suite(String tests, String keys) throws Exception {
    return Suites.of(folder.resolve("project"), tests, keys);
  }

  @Test
  void whatMarksAFailureIsNotTriedAgainHoweverTheTestThenEnds() throws Exception {
    String crash = "echo WRONG; kill -SEGV $$";
    Sandbox project =
        suite(
            changing("own", crash, "true", MARKED)
                + changing("by_ctest", "echo WRONG", "true", MARKED + " RESOURCE_GROUPS cpus:1")
                + changing("setup", crash, "true", MARKED + " FIXTURES_SETUP f FIXTURES_CLEANUP g")
                + shell("user", "true", "FIXTURES_REQUIRED f")
                + changing("unmarked", "kill -SEGV $$", "true", MARKED),
            "retries: 1\n");
    project.ranksum("run", "--exclude", "setup").expect(FAILED, "what marks a failure: WRONG");
    assertThat(Suites.verdicts(project))
        .containsOnly(
            entry("own", "failed"),
            entry("by_ctest", "failed"),
            entry("user", "failed"),
            entry("unmarked", "new"));
  }

  @Test
  void aSkipCountsOnlyInTheFirstLaunch() throws Exception {
    Sandbox project =
        suite(
            changing("passed", "true", "exit 77", "SKIP_RETURN_CODE 77")
                + changing("failed", "false", "exit 77", "SKIP_RETURN_CODE 77"),
            "retries: 1\nrepetitions: 2\n");
    project.ranksum("run").expect(FAILED, "An earlier launch has passed", "before has failed");
    assertThat(Suites.verdicts(project).values()).containsExactly("failed", "failed");
  }

  @Test
  void onlyASkipIfThatHoldsSilencesTheWarning() throws Exception {
    Sandbox project =
        suite(
            changing("a", "true", "exit 77", "SKIP_RETURN_CODE 77") + shell("b", "true", ""),
            "repetitions: 1\ntests: {name: a, skip_if: {testbed: laptop}}\n");
    project.runAndApprove();
    project.ranksum("run").expect(OK, "is skipped now");
    assertThat(project.ranksum("run", "--testbed", "laptop").expect(OK).output())
        .doesNotContain("is skipped now");
  }

  @Test
  void aChangeHasMendedOnlyATestThatAlwaysFailsOnTheBase() throws Exception {
    Sandbox project =
        suite(
            changing("early", "false", "true", "")
                + changing("late", "true", "false", "")
                + shell("always", "false", ""),
            "repetitions: 2\n");
    project.git("init");
    project.commit();
    project.replace("CMakeLists.txt", "if mkdir " + folder + "/early", "exit; if :");
    project.replace("CMakeLists.txt", "if mkdir " + folder + "/late", "exit; if :");
    project.replace("CMakeLists.txt", "[[false", "[[true");
    project.ranksum("run", "--against", "HEAD");
    assertThat(project.result(id("early")).at("/execution/unheld").asBoolean()).isTrue();
    assertThat(project.result(id("late")).at("/execution/unheld").asBoolean()).isTrue();
    assertThat(project.result(id("always")).at("/execution/unheld").asBoolean()).isFalse();
  }

  @Test
  void aChildThatCouldStillMarkAFailureFailsTheTestAsInCtest() throws Exception {
    suite(shell("a", "sleep 600 &", MARKED + " TIMEOUT 1"), "")
        .ranksum("run")
        .expect(FAILED, "timeout");
  }

  @Test
  void aTestWithAPropertyThatOnlyCtestKnowsIsLaunchedThroughIt() throws Exception {
    Sandbox project =
        suite(
            shell("groups", "true", "RESOURCE_GROUPS cpus:1")
                + shell("plain", "true", "MEASUREMENT size=1"),
            "repetitions: 1\n");
    project.ranksum("run").expect(OK);
    assertThat(project.result(id("groups")).at("/execution/command").asText()).contains("ctest -V");
    assertThat(project.result(id("plain")).at("/execution/command").asText())
        .startsWith("/")
        .doesNotContain("ctest");
  }
}
