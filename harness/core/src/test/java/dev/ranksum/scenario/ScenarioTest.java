package dev.ranksum.scenario;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      repetition: 3                                  | :2:1: unknown key "repetition". Did you mean "repetitions"?
      warmup: some                                   | :2:9: "warmup" must be a whole number
      command: again                                 | :2:1: duplicate key "command", first on line 1
      build: cc {{ cell }}                           | :2:8: undefined variable "cell" in "build". Did you mean "cells"?
      build: {{ cells }}                             | :2:8: YAML reads a value that starts with {{ as a map
      build: {{ cells }} -o x                        | YAML reads a value that starts with {{ as a map
      build: ls {{ builds.app }}                     | :2:8: undefined build "app"
      uses: app                                      | :2:7: ranksum.yaml has no build "app"
      checks: [{stdout: "a("}]                       | :2:19: bad pattern "a("
      inputs: [heet.c]                               | :2:9: the input "heet.c" is not in scenarios/bad. Did you mean "heat.c"?
      collect: [{format: regexp}]                    | Did you mean "regex"?
      collect: [{format: csv, files: ../x}]          | must lie in the case's work folder
      tolerances: [{band: 0.05}]                     | must be a percentage with its sign
      runtime: container                             | needs an image
      repetitions: {min: 5, max: 2}                  | min (5) is above max (2)
      name: good                                     | the name "good" is taken
      timeout:                                       | "timeout" has no value
      """)
  void aMistakeIsToldFirstAndTheOtherScenariosStillRun(String line, String message)
      throws IOException {
    project.write("scenarios/a/good.scenario.yaml", "command: 'true'\nrepetitions: 1");
    project.write("scenarios/bad/heat.c", "");
    project.scenario("bad", "command: 'true'\n" + line + "\nmatrix: {cells: [1]}");
    String output = project.ranksum("run").expect(BAD_INPUT, message).output();
    assertThat(output).startsWith("scenarios/bad/bad.scenario.yaml:");
    assertThat(project.results().get("cases")).hasSize(1);
    assertThat(project.read("reports/latest/junit.xml")).contains("errors=\"1\"");
  }

  @Test
  void hugeMatricesAndAliasBombsAreRefused() throws IOException {
    String axes =
        IntStream.range(0, 30)
            .mapToObj(axis -> "  a" + axis + ": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n")
            .collect(joining());
    project.scenario("wide", "command: x\nmatrix:\n" + axes);
    String bomb =
        IntStream.range(1, 30)
            .mapToObj(
                level -> "  - &a" + level + " [" + ("*a" + (level - 1) + ",").repeat(9) + "]\n")
            .collect(joining());
    project.scenario("bomb", "command: x\ntags:\n  - &a0 x\n" + bomb);
    project.scenario("loop", "command: x\ntags: &a [*a]");
    project.scenario("deep", "tags: " + "[".repeat(5000));
    project
        .ranksum("run")
        .expect(
            BAD_INPUT,
            "more than 100,000 cases",
            "aliases expand to more than",
            "refers to itself",
            "deep.scenario.yaml");
  }

  @Test
  void idsHaveSortedAxesAndValuesAsTyped() throws IOException {
    project.scenario(
        "s",
        "\uFEFFranks: 2\r\nmatrix: {z: [1.10, no], a: 007}\r\nmpi: ./x {{ z }} {{ a }} {{ ranks * 2 }} {{ a + 1 }}\r\n");
    project
        .ranksum("run", "--dry-run")
        .expect(OK, "s[a=007,ranks=2,z=1.10]", "./x 1.10 007 4 8", "./x no 007 4");
    assertThat(project.root.resolve("reports")).doesNotExist();
  }

  @Test
  void theOrderIsCommandLineScenarioTestbedDefaults() throws IOException {
    project.write(
        "ranksum.yaml",
        """
        defaults: {runtime: container, image: none, repetitions: 1, env: {A: default, B: default, C: default}}
        testbeds:
          lab: {setup: 'greet() { echo hello; }', env: {A: testbed, B: testbed}}
        """);
    project.scenario(
        "s",
        """
        env: {A: scenario}
        requires: greet
        command: echo $(greet) $A $B $C
        checks: [{stdout: ^hello scenario testbed default$}]
        """);
    project.ranksum("run", "--testbed", "lab", "--runtime", "local").expect(OK);
    assertThat(project.results().get("testbed").asText()).isEqualTo("lab");
  }

  @Test
  void shellSyntaxSurvivesTemplates() throws IOException {
    project.scenario(
        "s",
        """
        matrix: {flags: ["a b"]}
        repetitions: 1
        command: |
          set -- {{ flags | raw }}
          word={{ flags }}
          printf '{%s}' "$# ${#word}"
        checks: [{stdout: '^\\{2 3}$'}]
        """);
    project.ranksum("run").expect(OK);
  }

  @Test
  void filtersTakeBracketsLiterallyAndTagsCanExclude() throws IOException {
    project.scenario("a", "tags: [slow]\nranks: [1, 2, 12]\ncommand: x");
    project.scenario("b", "command: x");
    assertThat(project.ranksum("list", "--filter", "a[ranks=1]").output()).hasLineCount(1);
    assertThat(project.ranksum("list", "--filter", "a").output()).hasLineCount(3);
    assertThat(project.ranksum("list", "--tag", "!slow").output()).startsWith("b").hasLineCount(1);
    project
        .ranksum("run", "--filter", "c")
        .expect(FAILED, "nothing ran", "no case matches the filter");
  }
}
