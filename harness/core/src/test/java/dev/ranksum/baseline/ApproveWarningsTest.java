package dev.ranksum.baseline;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApproveWarningsTest {
  private static final String OUTPUT = "scenarios/s/out.txt";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.printing("s", "exact", "a = 1");
    project.write("src/kernel.c", "one");
    project.write("src/old.c", "old");
  }

  private void startRepository() throws Exception {
    project.git("init", "-b", "main");
    project.commit();
  }

  private void assertNoWarning(String... arguments) {
    assertThat(project.ranksum(arguments).expect(OK).output()).doesNotContain("warning");
  }

  @Test
  void thePlaceholderIsNoReason() {
    project.ranksum("run").expect(OK);
    assertNoWarning("approve", "--dry-run", "--reason", "WHY it is right");
    project
        .ranksum("approve", "--reason", "WHY")
        .expect(OK, "warning: the reason is the placeholder");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void editedAddedAndRemovedFilesAreNamed(boolean inGit) throws Exception {
    if (inGit) {
      startRepository();
    }
    project.ranksum("run").expect(OK);
    project.write("src/kernel.c", "two");
    project.write("src/new.c", "new");
    Files.delete(project.root.resolve("src/old.c"));
    project.replace("scenarios/s/s.scenario.yaml", "cat", "tac");
    project
        .ranksum("approve")
        .expect(
            OK, "since the run: scenarios/s/s.scenario.yaml, src/kernel.c, src/new.c, src/old.c. ");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatRanksumWritesAndCommittingWhatRanAreNoChange(boolean inGit) throws Exception {
    if (inGit) {
      startRepository();
    }
    project.write("src/kernel.c", "two");
    project.write("src/new.c", "new");
    for (int run = 0; run < 2; run++) {
      project.ranksum("run", "--output", "out", "--history", "past").expect(OK);
      assertNoWarning("approve");
    }
    project.write("src/kernel.c", "two");
    startRepository();
    assertNoWarning("approve");
  }

  @Test
  void resultsFromElsewhereAreHeldToTheirCommit() throws Exception {
    startRepository();
    project.ranksum("run").expect(OK);
    project.write("results.json", project.read("reports/latest/results.json"));
    assertNoWarning("approve", "--from", "results.json", "--dry-run");
    Trees.delete(project.root.resolve("reports"));
    String commit = project.git("rev-parse", "HEAD").strip();
    assertNoWarning("approve", "--from", "results.json");
    project.commit();
    assertNoWarning("approve", "--from", "results.json");
    project.write(OUTPUT, "a = 2");
    project.commit();
    project
        .ranksum("approve", "--from", "results.json")
        .expect(OK, "since the run: " + OUTPUT + ". ");
    project.replace("results.json", commit, "1".repeat(commit.length()));
    project
        .ranksum("approve", "--from", "results.json")
        .expect(OK, "This checkout lacks that commit");
  }

  @Test
  void aLaterRunWithoutResultsIsNamed() throws IOException {
    project.ranksum("run").expect(OK);
    try (RunFolder later = new RunFolder(new Project(project.root), RunFolder.newId())) {
      project.ranksum("approve").expect(OK, later.id() + ", is still going");
    }
    project.ranksum("approve").expect(OK, "was killed or did not finish");
    project.ranksum("run").expect(OK);
    assertNoWarning("approve");
  }

  @Test
  void timingsOfABusyMachineAreCountedAndNotAdded() throws IOException {
    project.printing("s", "timed", "x = 1.000\ny = 1.000");
    project.runAndApprove("--testbed", "t");
    project.write(OUTPUT, "x = 1.010\ny = 1.010");
    project.ranksum("run", "--testbed", "t").expect(OK);
    JsonNode results = project.results();
    results
        .at("/cases/0/metrics")
        .forEach(
            metric ->
                ((ObjectNode) metric)
                    .put("note", "beside other work")
                    .withObjectProperty("detail")
                    .put("busy", true));
    project.write("reports/latest/results.json", results.toString());
    Map<String, String> before = project.baselines();
    project
        .ranksum("approve", "--add-samples", "--metric", "main")
        .expect(OK, "left out 2 timings, since the machine was busy");
    assertThat(project.baselines()).isEqualTo(before);
  }
}
