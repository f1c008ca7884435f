package dev.ranksum.suite;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static dev.ranksum.suite.Suites.id;
import static dev.ranksum.suite.Suites.shell;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.model.ExitCode;
import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

class SuiteRunTest {
  private static final String COUNTS =
      "collect: [{format: regex, pattern: 'steps (?<value>\\d+)', region: solver, measure: steps, kind: exact}]\n";

  @TempDir Path folder;

  @Test
  void anAddedTestIsNewAndADroppedOneIsRed() throws Exception {
    Sandbox project =
        Suites.of(folder, shell("kept", "true", "") + shell("dropped", "true", ""), "");
    project.runAndApprove();
    project.replace("CMakeLists.txt", "dropped", "added");
    project
        .ranksum("run")
        .expect(FAILED, "no case belongs to baselines/portable/suite.test=dropped");
    assertThat(Suites.verdicts(project))
        .containsExactly(entry("kept", "passed"), entry("added", "new"));
    project.ranksum("approve", "--prune").expect(OK);
    project.ranksum("run", "--fail-on", "new").expect(OK);
    assertThat(project.baselines())
        .containsOnlyKeys("portable/suite.test=kept.json", "portable/suite.test=added.json");
  }

  @Test
  void whatTheSetupPrintsIsNoPartOfTheListing() throws Exception {
    Suites.of(
            folder,
            shell("a", "true", "RESOURCE_GROUPS cpus:1"),
            "setup: echo modules loaded; trap 'echo unloaded' EXIT\n")
        .ranksum("run")
        .expect(OK);
  }

  @Test
  void aSuiteThatIsNotListedKeepsItsBaselines() throws Exception {
    Sandbox project = Suites.of(folder, shell("a", "true", ""), "");
    project.scenario("other", "command: \"true\"\nrepetitions: 1\n");
    project.runAndApprove();
    project.write("CMakeLists.txt", "broken(");
    assertThat(project.ranksum("run", "--filter", "other").expect(OK).output())
        .doesNotContain("building", "no case belongs");
    project
        .ranksum("run")
        .expect(
            FAILED, "the shared build \"app\" failed", "the tests of suite have not been listed");
    assertThat(project.result("suite").at("/execution/output").asText()).contains("CMake Error");
    project.ranksum("approve", "--prune");
    assertThat(project.baselines()).containsKey("portable/suite.test=a.json");
  }

  @Test
  void oneLaunchIsEnoughWhileTheCountsAreAsApproved() throws Exception {
    Sandbox project = Suites.of(folder, shell("a", "echo steps 5", ""), COUNTS);
    project.runAndApprove();
    assertThat(project.result(id("a")).get("repetitions").asInt()).isEqualTo(3);
    project.ranksum("run").expect(OK);
    assertThat(project.result(id("a")).get("repetitions").asInt()).isEqualTo(1);
    project.replace("CMakeLists.txt", "steps 5", "steps 6");
    project.ranksum("run").expect(REGRESSED, "solver steps 5 -> 6");
  }

  @Test
  void settingsGoByNameOrLabelAndLabelsAreTags() throws Exception {
    Sandbox project =
        Suites.of(
            folder,
            shell("writes", "mkdir out && echo 1,2 >out/u.csv && echo $MODE >mode", "")
                + shell("slow", "false", "LABELS \"long;gpu\"")
                + shell("plain", "true", ""),
            """
        tests:
          - name: wri*
            env: {MODE: fine}
            after: echo steps $(wc -c <mode) >out/steps.txt
            checks: {file: mode, pattern: fine}
            collect: {format: regex, files: out/*.txt, pattern: 'steps (?<value>\\d+)', region: solver, measure: steps, kind: exact}
            expect: {measure: steps, equals: 5}
          - {label: gpu, known_failure: needs a card}
          - {name: misspelt, retries: 1}
        """);
    project
        .ranksum("run")
        .expect(OK, "suite.scenario.yaml:10:5: this entry of \"tests\" matches no test");
    assertThat(Suites.verdicts(project))
        .containsExactly(entry("writes", "new"), entry("slow", "skipped"), entry("plain", "new"));
    assertThat(project.ranksum("list", "--tag", "long").expect(OK, id("slow"), "gpu,long").output())
        .doesNotContain("plain", "no scenario has");
    project.replace("scenarios/suite/suite.scenario.yaml", "retries", "ranks");
    project.ranksum("list").expect(BAD_INPUT, "unknown key \"ranks\"");
  }

  @Test
  void aLastingSetupRunsOnceAndLocksHold() throws Exception {
    String alone = "mkdir held && sleep 0.05 && rmdir held";
    Sandbox project =
        Suites.of(
            folder,
            shell("mesh", "echo made >>" + folder + "/count", "FIXTURES_SETUP mesh")
                + IntStream.range(0, 4)
                    .mapToObj(
                        n ->
                            shell(
                                "t" + n,
                                alone,
                                "FIXTURES_REQUIRED mesh "
                                    + (n == 2 ? "RUN_SERIAL ON" : "RESOURCE_LOCK disk")))
                    .collect(joining()),
            "");
    project.ranksum("run", "--jobs", "2", "--filter", "t?").expect(OK);
    assertThat(project.read("count")).isEqualTo("made\n");
  }

  @Test
  void aSetupHasItsOwnSettingsAlsoWhenItRunsForAnotherTest() throws Exception {
    Sandbox project =
        Suites.of(
            folder,
            shell(
                    "mesh",
                    "mkdir tried || test $CELLS$STEPS = 8 && test -e again || ! touch again",
                    "FIXTURES_SETUP mesh")
                + shell("solve", "true", "FIXTURES_REQUIRED mesh"),
            "tests: [{name: mesh, env: {CELLS: 8}, retries: 1}, {name: solve, env: {STEPS: 1}}]\n");
    project.ranksum("run", "--filter", "solve").expect(OK);
  }

  @Test
  void theProjectsOwnTimeoutHoldsAndItsHookIsNamed() throws Exception {
    Sandbox project =
        Suites.of(
            folder,
            "set(DART_TESTING_TIMEOUT 1 CACHE STRING \"\")\ninclude(CTest)\nfile(WRITE ${CMAKE_BINARY_DIR}/CTestCustom.cmake \"set(CTEST_CUSTOM_POST_TEST true)\")\n"
                + shell("late", "sleep 600", ""),
            "");
    project
        .ranksum("run")
        .expect(FAILED, "timed out after 1 s", "Ranksum does not run this command");
  }

  @Test
  void aServerThatASetupStartsLivesUntilItsCleanup() throws Exception {
    Sandbox project =
        Suites.of(
            folder,
            shell("start", "sleep 600 >/dev/null 2>&1 & echo $! >pid", "FIXTURES_SETUP server")
                + shell("ask", "kill -0 $(cat pid)", "FIXTURES_REQUIRED server")
                + shell(
                    "stop",
                    "kill $(cat pid) && echo stopped >" + folder + "/state",
                    "FIXTURES_CLEANUP server"),
            "");
    project.ranksum("run", "--filter", "ask").expect(OK);
    assertThat(project.read("state")).isEqualTo("stopped\n");
    project.ranksum("run").expect(OK);
  }

  @Test
  void theBaseRunsItsOwnTestsAndTheReviewListsWhatAChangeDoesToThem() throws Exception {
    String reads = "add_test(NAME reads COMMAND cat ${CMAKE_SOURCE_DIR}/out.txt)\n";
    Sandbox project =
        Suites.of(
            folder,
            reads
                + shell("dropped", "echo steps 1", "")
                + shell("mended", "echo steps 1 && false", "")
                + shell("skips", "echo steps 1", "SKIP_RETURN_CODE 77")
                + shell("lax", "echo steps 1", "PASS_REGULAR_EXPRESSION steps"),
            COUNTS);
    project.write(
        "ranksum.yaml", "builds: {app: {build: \"cmake {{ source_dir }}\", keep: true}}\n");
    project.write("out.txt", "steps 5\n");
    project.git("init", "--initial-branch=main");
    project.commit();
    project.git("switch", "--create", "change");
    project.replace("CMakeLists.txt", "dropped", "added");
    project.replace("CMakeLists.txt", "1 && false", "1");
    project.replace(
        "CMakeLists.txt", "skips COMMAND sh -c [[", "skips COMMAND sh -c [[exit 77 && ");
    project.replace("CMakeLists.txt", "EXPRESSION steps", "EXPRESSION s");
    project.commit();
    project.git("switch", "main");
    project.write(
        "CMakeLists.txt", project.read("CMakeLists.txt") + shell("later", "echo steps 1", ""));
    project.commit();
    project.git("switch", "change");

    project.ranksum("run", "--against", "main").expect(OK);
    assertThat(Suites.verdicts(project))
        .containsOnly(
            entry("reads", "passed"),
            entry("added", "new"),
            entry("mended", "new"),
            entry("skips", "skipped"),
            entry("lax", "passed"));
    assertThat(project.results().at("/review/gates").toString())
        .contains(id("dropped"), "passes on the base, and is skipped", "another criterion")
        .doesNotContain(id("reads"), id("later"));

    project.write("out.txt", "steps 6\n");
    project
        .ranksum("run", "--against", "main", "--filter", "reads")
        .expect(REGRESSED, "solver steps 5 -> 6");
  }

  @Test
  void aBisectionFindsTheCommitThatChangedATest() throws Exception {
    Sandbox project =
        Suites.of(folder, "add_test(NAME reads COMMAND cat ${CMAKE_SOURCE_DIR}/out.txt)\n", COUNTS);
    project.write("out.txt", "steps 5\n");
    project.git("init");
    project.commit();
    project.runAndApprove();
    project.commit();
    project.write("out.txt", "steps 6\n");
    project.commit();
    String culprit = project.git("rev-parse", "--short", "HEAD").strip();
    project.write("README", "later");
    project.commit();
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("bisect").expect(OK, culprit);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      ``                                              | ctest: app           | FAILED    | -DBUILD_TESTING=ON
      ``                                              | ctest: app/absent    | FAILED    | there is no folder
      ``                                              | ctest: app --timeout 1 | FAILED | only options that choose tests
      ``                                              | ctest: ap            | BAD_INPUT | Did you mean "app"?
      ``                                              | {ctest: app, build: make} | BAD_INPUT | would run again for each test
      ``                                              | {command: ls, tests: {name: a}} | BAD_INPUT | is for a suite
      set_directory_properties(PROPERTIES TEST_INCLUDE_FILES absent.cmake) | ctest: app | FAILED | absent.cmake
      """)
  void whatCannotBeListedGetsTheWayOut(String cmake, String scenario, ExitCode code, String message)
      throws Exception {
    Sandbox project = Suites.of(folder, cmake + "\n", "");
    project.scenario("suite", scenario);
    project.ranksum("run").expect(code, message);
    project.ranksum("list").expect(code, message);
  }

  @Test
  void eachTestIsOneOfTheEngineAndCanBeSelectedByItsId() throws Exception {
    Suites.of(
        folder,
        shell("good", "true", "") + shell("bad", "false", "") + shell("off", "true", "DISABLED ON"),
        "");
    Events tests =
        EngineTestKit.engine("ranksum")
            .selectors(DiscoverySelectors.selectDirectory(folder.resolve("scenarios").toString()))
            .execute()
            .testEvents();
    tests.assertStatistics(all -> all.started(3).succeeded(1).failed(1).aborted(1));
    EngineTestKit.engine("ranksum")
        .configurationParameter("ranksum.root", folder.toString())
        .selectors(
            DiscoverySelectors.selectUniqueId(
                tests.succeeded().list().get(0).getTestDescriptor().getUniqueId()))
        .execute()
        .testEvents()
        .assertStatistics(all -> all.started(1).succeeded(1));
  }
}
