package dev.ranksum.scenario;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WarningsTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.printing("s", "exact", "x = 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "heat.yaml|command: ./heat",
        "heat.YML|{ranks: 2, mpi: ./heat, repetitons: 3}",
        "heat.yaml|{ranks: 2, collect: {format: probe}}",
        "heat.scenarios.yaml|command: ./heat",
        "heat.senario.yaml|{ranks: 2, mip: ./heat}",
        "heat-scenario.yaml|matrix: {n: [1, 2]}",
        "heat.scenario|command: ./heat"
      })
  void aScenarioWithoutTheSuffixIsNamed(String name, String text) throws IOException {
    project.write("scenarios/heat/" + name, text);
    for (String command : new String[] {"list", "run"}) {
      project
          .ranksum(command)
          .expect(
              OK, "scenarios/heat/" + name + " looks like a scenario", "to heat.scenario.yaml.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deck.yaml|{mpi: true, grid: 64, steps: 10, solver: cg}",
        "flood-scenario.yaml|{name: flood, rainfall: 3, days: 9}",
        "ci.yml|{name: ci, env: {A: b}, on: push, jobs: {test: {command: make}}}",
        "list.yaml|[command, a, mpi, b]",
        "broken.yaml|{a: [",
        "package.yaml|{name: heat, build: make}"
      })
  void otherYamlIsLeftAlone(String name, String text) throws IOException {
    project.write("scenarios/s/" + name, text);
    assertThat(project.ranksum("list").expect(OK).output()).doesNotContain("warning");
  }

  @Test
  void onlyTheStartOfALargeFileIsRead() throws IOException {
    project.write("scenarios/deck.yaml", "inputs:\n" + "- 1.5\n".repeat(100_000) + "command: x\n");
    assertThat(project.ranksum("list").expect(OK).output()).doesNotContain("warning");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$HOME/tools", "/opt:${HOME}", "{{ source_dir }}:$HOME", "{{ where }}"})
  void aVariableInEnvIsNamedOnceForItsPlace(String value) throws IOException {
    project.write(
        "ranksum.yaml",
        "defaults:\n  matrix: {where: [$A, $B]}\n  env: {TOOLS: \"" + value + "\"}");
    project.printing("t", "exact", "x = 1");
    for (String command : new String[] {"list", "run"}) {
      assertThat(project.ranksum(command).expect(OK, "setup: export TOOLS=").output())
          .containsOnlyOnce("ranksum.yaml:3:16");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"5$", "^a$|b", "$ORIGIN/../lib", "{{ '$' }}HOME"})
  void aDollarThatIsMeantIsLeftAlone(String value) throws IOException {
    project.write("ranksum.yaml", "defaults: {env: {WORD: \"" + value + "\"}}");
    assertThat(project.ranksum("list").expect(OK).output()).doesNotContain("warning");
  }
}
