package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How retried cases and known failures are reported. */
class FlakyTest {

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.write("ranksum.yaml", "defaults: {repetitions: 1, warmup: 0, retries: 1}");
  }

  private String report(String name) throws IOException {
    return project.read("reports/latest/" + name);
  }

  @Test
  void onlyACaseThatRecoveredIsFlakyAndEveryReportSaysSo() throws IOException {
    project.scenario(
        "once",
        "command: if mkdir %s/tried 2>/dev/null; then echo lost a node; exit 9; fi"
            .formatted(project.root));
    project.scenario("always", "command: exit 1");

    project
        .ranksum("run")
        .expect(FAILED, ", flaky)", "flaky        once: tried again 1 time", "1 new (1 flaky)");

    for (String name : List.of("summary.md", "index.html", "cases/once.html", "junit.xml")) {
      assertThat(report(name)).containsIgnoringCase("flaky").contains("lost a node");
    }
    assertThat(report("junit.xml"))
        .containsOnlyOnce("<flakyFailure message=")
        .contains("failures=\"0\" errors=\"1\"");
    assertThat(project.result("once").get("flaky").asBoolean()).isTrue();
    assertThat(project.result("always").has("flaky")).isFalse();
    assertThat(project.ranksum("list", "--failed").output()).doesNotContain("once ");
  }

  @Test
  void aKnownFailureShowsItsReasonAndKeepsNoRunFromPassing() throws IOException {
    project.scenario("known", "command: exit 1\nknown_failure: the halo is short");
    project.printing("sound", "exact", "calls = 1");

    project
        .ranksum("run", "--fail-on", "skipped", "--fail-fast")
        .expect(OK, "the halo is short", "1 skipped, 1 new (1 known failure)");

    for (String name : List.of("summary.md", "index.html", "cases/known.html", "junit.xml")) {
      assertThat(report(name)).contains("known failure (the halo is short)");
    }
    project.ranksum("approve").expect(OK, "Left 1 case with a known failure: known.");
    project.ranksum("run", "--shard=1/1", "--filter=known", "--output=shard").expect(OK);
    project.ranksum("report", "shard").expect(OK);
  }
}
