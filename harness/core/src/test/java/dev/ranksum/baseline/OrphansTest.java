package dev.ranksum.baseline;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Copies;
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

class OrphansTest {
  private static final String GONE = "baselines/portable/gone.json";
  private static final String ORPHANED =
      "no case belongs to " + GONE + ", baselines/testbeds/t/gone.json. ";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("project"));
    project.printing("s", "exact", "a = 1");
    project.printing("gone", "exact", "a = 1");
    project.runAndApprove("--testbed", "t");
  }

  private void retire() throws IOException {
    Trees.delete(project.root.resolve("scenarios/gone"));
  }

  /** The run fails on the one orphan alone, and only that is deleted. */
  private void assertOnlyTheOrphanGoes(String... why) throws IOException {
    retire();
    Map<String, String> kept = project.baselines();
    kept.keySet().removeIf(file -> file.endsWith("/gone.json"));
    project.ranksum("run").expect(FAILED, ORPHANED).expect(FAILED, why);
    project.ranksum("approve", "--prune").expect(OK, why);
    assertThat(project.baselines().keySet())
        .containsAll(kept.keySet())
        .doesNotContain("portable/gone.json");
    project.ranksum("run").expect(OK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--tag=!slow", "--filter=s", "scenarios/s"})
  void aRunOfSomeCasesWarnsOfAnOrphanAndOfNoOtherCase(String selection) throws IOException {
    project.printing("other", "exact", "a = 1");
    project.runAndApprove("--testbed", "t");
    retire();
    project.ranksum("run", selection).expect(OK, "warning: " + ORPHANED);
    assertThat(project.results().get("problems")).isEmpty();
    project.ranksum("approve", "--prune").expect(OK, "deleted the file");
  }

  @Test
  void aTestbedWhoseInputsAreMissingKeepsItsBaselines() throws IOException {
    project.write("out.txt", "a = 9");
    project.write("ranksum.yaml", "testbeds: {big: {matrix: {size: [9]}, inputs: [out.txt]}}");
    project.runAndApprove("--testbed", "big", "--filter", "s");
    Files.delete(project.root.resolve("out.txt"));
    assertOnlyTheOrphanGoes(
        "kept baselines/portable/s.size=9.json",
        "for the testbed big cannot be read here",
        "out.txt");
  }

  @Test
  void aTestbedWithAnotherRuntimeKeepsItsBaselines() throws IOException {
    project.write("ranksum.yaml", "testbeds: {big: {runtime: container, matrix: {size: [9]}}}");
    project.runAndApprove("--testbed", "big", "--filter", "s", "--runtime", "local");
    assertOnlyTheOrphanGoes();
  }

  @Test
  void anOptionalScenarioKeepsItsBaselines() throws IOException {
    project.printing("long", "exact", "a = 1");
    project.replace("scenarios/long/long.scenario.yaml", "command:", "tags: slow\ncommand:");
    project.write("ranksum.yaml", "optional_tags: [slow]");
    project.runAndApprove("--tag", "slow");
    assertOnlyTheOrphanGoes();
  }

  @Test
  void aScenarioThatRunsByItsPathKeepsItsBaselinesUnlikeOneOfAnotherProject() throws IOException {
    Copies.copy(project.root.resolve("scenarios/s"), project.root.resolve("extra"));
    project.replace("extra/s.scenario.yaml", "command:", "name: Extra.1\ncommand:");
    project.runAndApprove("extra");
    Copies.copy(project.root.resolve("scenarios/gone"), project.root.resolve("vendor/scenarios"));
    project.write("vendor/ranksum.yaml", "");
    assertOnlyTheOrphanGoes("extra/s.scenario.yaml lies outside scenarios/");
  }

  @Test
  void aRunFromOutsideTheProjectOrphansNothing() throws IOException {
    Files.move(project.root.resolve("scenarios"), project.root.resolveSibling("suite"));
    assertThat(project.ranksum("run", "../suite/s").expect(OK).output())
        .doesNotContain("no case belongs");
    project.ranksum("approve", "--prune").expect(OK);
    assertThat(project.root.resolve(GONE)).exists();
  }

  @Test
  void aBrokenScenarioKeepsOnlyItsOwnBaselines() throws IOException {
    project.write("ranksum.yaml", "testbeds: {big: {ranks: 8}}");
    retire();
    project.scenario("s", "comand: x");
    project.ranksum("run").expect(BAD_INPUT, ORPHANED);
    project.ranksum("approve", "--prune").expect(OK, "kept baselines/portable/s.json", "comand");
    assertThat(project.baselines())
        .containsKey("portable/s.json")
        .doesNotContainKey("portable/gone.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"name: gone\ncommand: [", "nmae: gone\ncommand: x"})
  void aScenarioWhoseNameCannotBeReadMayOwnAnyBaseline(String yaml) throws IOException {
    retire();
    project.ranksum("run").expect(FAILED);
    project.scenario("back", yaml);
    project.ranksum("approve", "--prune").expect(OK, "kept " + GONE, "back.scenario.yaml");
    assertThat(project.root.resolve(GONE)).exists();
  }
}
