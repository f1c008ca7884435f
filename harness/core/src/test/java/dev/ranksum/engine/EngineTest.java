package dev.ranksum.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectDirectory;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectFile;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;
import static org.junit.platform.testkit.engine.EventConditions.finishedWithFailure;
import static org.junit.platform.testkit.engine.TestExecutionResultConditions.message;

import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.run.Observer;
import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.DiscoveryIssue;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectDirectories;
import org.junit.platform.suite.api.Suite;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

class EngineTest {
  private static final String FOLDER = "target/engine-test";

  private final Sandbox project = new Sandbox(Path.of(FOLDER).toAbsolutePath());

  @Suite
  @IncludeEngines("ranksum")
  @SelectDirectories(FOLDER + "/scenarios")
  static class Scenarios {}

  @BeforeEach
  void writeScenarios() throws IOException {
    Trees.delete(project.root);
    project.printing("counted", "exact", "x = 1");
    project.scenario("needy", "tags: [rare]\nrequires: no-such-tool\ncommand: x");
    project.scenario("sweep", "ranks: [1, 2]\nrepetitions: 1\ncommand: test {{ ranks }} = 1");
  }

  private EngineTestKit.Builder engine() {
    return EngineTestKit.engine("ranksum").selectors(selectDirectory(FOLDER + "/scenarios"));
  }

  private static List<String> started(EngineTestKit.Builder engine) {
    return engine
        .execute()
        .testEvents()
        .started()
        .map(test -> test.getTestDescriptor().getDisplayName())
        .toList();
  }

  @Test
  void aSuiteRunsEachCaseAsATestAndWritesTheReports() {
    EngineTestKit.engine("junit-platform-suite")
        .selectors(selectClass(Scenarios.class))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.started(4).succeeded(2).aborted(1).failed(1));
    assertThat(project.root.resolve("reports/latest/index.html")).exists();
  }

  @Test
  void aRegressionIsAnAssertionFailure() throws IOException {
    project.runAndApprove("--filter", "counted");
    project.write("scenarios/counted/out.txt", "x = 2");
    assertThat(
            engine()
                .configurationParameter("ranksum.filter", "counted")
                .execute()
                .testEvents()
                .executions()
                .failed()
                .list())
        .singleElement()
        .satisfies(
            test ->
                assertThat(
                        test.getTerminationInfo().getExecutionResult().getThrowable().orElseThrow())
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("1 -> 2"));
  }

  @Test
  void casesAreSelectedByIdAndByTag() {
    UniqueId one =
        UniqueId.forEngine("ranksum").append("scenario", "sweep").append("case", "sweep[ranks=1]");
    EngineTestKit.engine("ranksum")
        .configurationParameter("ranksum.root", FOLDER)
        .selectors(selectUniqueId(one))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.started(1).succeeded(1));
    engine()
        .filters(TagFilter.excludeTags("rare"))
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.started(3));
  }

  @Test
  void aFilterKeepsItsCommasAndSeveralAreNumbered() throws IOException {
    project.scenario("grid", "matrix: {a: [1, 2], b: [1, 2]}\nrepetitions: 1\ncommand: 'true'");
    assertThat(started(engine().configurationParameter("ranksum.filter", "*a=1,b=2*")))
        .containsExactly("grid[a=1,b=2]");
    assertThat(
            started(
                engine()
                    .configurationParameter("ranksum.filter.1", "grid[a=2,b=1]")
                    .configurationParameter("ranksum.filter.2", "counted")))
        .containsExactly("counted", "grid[a=2,b=1]");
  }

  @Test
  void aListTakesCommas() {
    engine()
        .configurationParameter("ranksum.filter", "counted")
        .configurationParameter("ranksum.failOn", "skipped, NEW")
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.started(1).failed(1));
  }

  @Test
  void aScenarioFileIsSelectedAndAnyOtherFileIsLeftToOtherEngines() {
    assertThat(
            started(
                EngineTestKit.engine("ranksum")
                    .selectors(
                        selectFile(FOLDER + "/scenarios/counted/counted.scenario.yaml"),
                        selectFile(FOLDER + "/scenarios/counted/out.txt"))))
        .containsExactly("counted");
  }

  @Test
  void theCommandLinesRequestReadsBackUnchanged() {
    Map<String, List<String>> given =
        Map.of(
            "--filter", List.of("heat[cells=64,ranks=4]", "*,ranks=2*"),
            "--tag", List.of("quick", "!slow"),
            "--build-arg", List.of("FLAGS=-Wl,-z, now", "EMPTY="),
            "--against", List.of("a,b"),
            "--no-confirm", List.of("true"),
            "--false-alarm-rate", List.of("2%"));
    RunOptions sent =
        new RunOptions(
            new Project(project.root),
            List.of(Path.of("b.scenario.yaml"), Path.of("a")),
            new OptionValues(
                option -> given.getOrDefault(option.flag(), List.of()), DeclaredOption::flag),
            List.of("run", "", "--tag=quick,!slow"),
            "some-run");
    assertThat(DiscoveryRequests.read(DiscoveryRequests.write(sent)).orElseThrow()).isEqualTo(sent);
  }

  @Test
  void aMistakeIsADiscoveryIssueThatFailsTheRunButLetsTheOtherScenariosRun() throws IOException {
    Path broken = project.scenario("broken", "comand: x");
    EngineTestKit.Builder engine = engine().configurationParameter("ranksum.filter", "counted");
    assertThat(engine.discover().getDiscoveryIssues())
        .singleElement()
        .satisfies(
            issue -> {
              assertThat(issue.message()).contains("broken.scenario.yaml:1:1", "comand");
              assertThat(issue.source()).contains(FileSource.from(broken.toFile()));
            });
    EngineExecutionResults results = engine.execute();
    results.testEvents().assertStatistics(tests -> tests.started(1).succeeded(1));
    results
        .containerEvents()
        .assertThatEvents()
        .haveExactly(1, finishedWithFailure(message(text -> text.contains("comand"))));
    assertThat(project.root.resolve("reports/latest/index.html")).exists();
  }

  @Test
  void aRunThatBreaksDownStartsNoFurtherCase() {
    Observer broken =
        new Observer() {
          @Override
          public void finished(CaseResult result) {
            throw new IllegalStateException("broken");
          }
        };
    EngineExecutionResults results =
        EngineTestKit.engine(new RanksumEngine(broken))
            .selectors(selectDirectory(FOLDER + "/scenarios"))
            .execute();
    results.testEvents().assertStatistics(tests -> tests.started(1).failed(1).skipped(3));
    results
        .containerEvents()
        .assertThatEvents()
        .haveExactly(1, finishedWithFailure(message("broken")));
  }

  @Test
  void aShardHasOnlyItsOwnTestsAndAnEmptyOnePasses() {
    assertThat(started(engine().configurationParameter("ranksum.shard", "1/2")))
        .containsExactly("counted", "sweep[ranks=1]");
    engine()
        .configurationParameter("ranksum.shard", "9/9")
        .execute()
        .allEvents()
        .assertStatistics(events -> events.failed(0).succeeded(2));
  }

  @Test
  void aRunWithNoCaseFailsButAScanForClassesFindsNothing() {
    engine()
        .configurationParameter("ranksum.filter", "none")
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.failed(1));
    EngineTestKit.engine("ranksum")
        .selectors(selectClass(EngineTest.class))
        .execute()
        .allEvents()
        .assertStatistics(events -> events.failed(0).started(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ranksum.gate|exat|one of",
        "ranksum.failOn|new,old|new, skipped",
        "ranksum.noConfirm|yes|true or false",
        "ranksum.falseAlarmRate|often|a percentage",
        "ranksum.shard|3/2|I from 1 to N",
        "ranksum.buildArg|A|NAME=VALUE"
      })
  void aBadParameterIsOneFailedTestWithoutAStackTrace(String name, String value, String choices) {
    assertThat(
            engine().configurationParameter(name, value).execute().testEvents().executions().list())
        .singleElement()
        .satisfies(
            test -> {
              Throwable failure =
                  test.getTerminationInfo().getExecutionResult().getThrowable().orElseThrow();
              assertThat(failure)
                  .isInstanceOf(AssertionError.class)
                  .hasMessageContainingAll(name + " must be", choices);
              assertThat(failure.getStackTrace()).isEmpty();
            });
  }

  @Test
  void aParameterThatHasNoEffectIsAWarning() throws IOException {
    EngineTestKit.Builder engine =
        engine()
            .configurationParameter("ranksum.filter.1", "counted")
            .configurationParameter("ranksum.filter.3", "sweep")
            .configurationParameter("ranksum.fail-on", "new")
            .configurationParameter("ranksum.version", "1");
    assertThat(engine.discover().getDiscoveryIssues())
        .extracting(DiscoveryIssue::message)
        .containsExactly(
            "the parameter \"ranksum.fail-on\" has no effect. Did you mean \"ranksum.failOn\"?",
            "the parameter \"ranksum.filter.3\" has no effect. Number the values from 1, without gaps.");
    engine.execute().testEvents().assertStatistics(tests -> tests.started(1).succeeded(1));
    assertThat(project.read("reports/latest/summary.md")).contains("has no effect");
  }

  @Test
  void theChoiceOfCasesAndFailFastAreParameters() {
    EngineTestKit.Builder failed = engine().configurationParameter("ranksum.failed", "true");
    engine()
        .configurationParameter("ranksum.exclude.1", "sweep")
        .configurationParameter("ranksum.exclude.2", "needy")
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.started(1).succeeded(1));
    failed.execute().testEvents().assertStatistics(tests -> tests.started(1).aborted(1));

    engine()
        .configurationParameter("ranksum.failFast", "true")
        .configurationParameter("ranksum.failOn", "skipped")
        .execute()
        .testEvents()
        .assertStatistics(tests -> tests.succeeded(1).failed(1).aborted(2));
    assertThat(started(failed)).containsExactly("needy", "sweep[ranks=1]", "sweep[ranks=2]");
  }
}
