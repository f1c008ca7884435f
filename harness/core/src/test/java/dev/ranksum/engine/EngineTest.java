package dev.ranksum.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectDirectory;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.suite.api.IncludeEngines;
import org.junit.platform.suite.api.SelectDirectories;
import org.junit.platform.suite.api.Suite;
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
}
