package dev.ranksum.scenario;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import dev.ranksum.collect.Formats;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.Project;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
  private static final Path FOLDER = Sandbox.CHECKOUT.resolve("docs/schema");

  @TempDir Path folder;

  private static boolean isValid(String schema, Path file) throws IOException {
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
        .getSchema(SchemaLocation.of(FOLDER.resolve(schema).toUri().toString()))
        .validate(new YAMLMapper().readTree(file.toFile()))
        .isEmpty();
  }

  private static JsonNode part(String schema, String pointer) throws IOException {
    return new ObjectMapper()
        .readTree(FOLDER.resolve(schema + ".schema.json").toFile())
        .at(pointer);
  }

  @Test
  void theSchemaHasTheLoadersKeys() throws IOException {
    assertThat(part("scenario", "/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(Keys.SCENARIO);
    assertThat(part("scenario", "/$defs/test/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(Keys.TEST);
    assertThat(part("scenario", "/$defs/check/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(Keys.CHECK);
    assertThat(part("scenario", "/$defs/tolerance/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(Keys.TOLERANCE);
    assertThat(part("scenario", "/$defs/limit/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(Keys.LIMIT);
    assertThat(part("ranksum", "/properties").fieldNames())
        .toIterable()
        .containsExactlyInAnyOrderElementsOf(Keys.PROJECT);
    assertThat(
            part("scenario", "/properties/runtime/anyOf/0/enum")
                .valueStream()
                .map(JsonNode::asText))
        .containsExactlyInAnyOrderElementsOf(Runtimes.names());
    Map<String, List<String>> keysByFormat = new HashMap<>();
    for (JsonNode rule : part("scenario", "/$defs/collector/allOf")) {
      rule.at("/if/properties/format/enum")
          .forEach(
              format ->
                  keysByFormat.put(
                      format.asText(),
                      rule.at("/then/propertyNames/enum")
                          .valueStream()
                          .map(JsonNode::asText)
                          .toList()));
    }
    assertThat(keysByFormat).containsOnlyKeys(Formats.names());
    keysByFormat.forEach(
        (format, keys) ->
            assertThat(keys).containsExactlyInAnyOrderElementsOf(Formats.keys(format)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      true  | ranks: 4
      true  | ranks: [2, 4]
      false | ranks: 0
      false | ranks: [2, 2]
      false | ranks: many
      true  | matrix: {n: [1, a, 1.5], m: x}
      false | matrix: {n: []}
      false | matrix: {my-axis: [1]}
      false | matrix: [1, 2]
      true  | tags: quick
      true  | collect: [probe, {format: work}]
      true  | known_failure: too slow
      false | known_failure: {testbed: a}
      true  | skip_if: [{testbed: [a, b]}]
      false | skip_if: {}
      false | retries: 11
      false | exit_code: 256
      false | ctest: app
      false | tags: {a: b}
      true  | timeout: 1h30m
      true  | timeout: 90
      false | timeout: soon
      true  | repetitions: {min: 3}
      false | repetitions: {least: 3}
      false | repetitions: 0
      false | warmup: -1
      true  | env: {A: 1, B: ""}
      false | env: {A: [1]}
      false | runtime: cloud
      false | mpi: ./a.out
      true  | checks: [{stdout: a}, {absent: b}]
      false | checks: [converged]
      true  | collect: [{format: tau, files: "profile.*"}]
      false | collect: [{format: tau, pattern: x}]
      false | collect: [{format: regex}]
      false | collect: [{format: regex, pattern: x}]
      true  | collect: [{format: regex, pattern: "(?<value>x)", kind: result, same_across: ranks}]
      false | collect: [{format: csv, kind: fuzzy}]
      true  | tolerances: [{region: "*", band: 5%, absolute: 1ms, where: {size: "<=8"}}]
      false | tolerances: [{region: a, band: 5}]
      false | tolerances: [{region: a}]
      false | tolerances: [{gate: maybe}]
      true  | after: [./post a, ./post b]
      true  | checks: {file: run.log, pattern: converged, absent: NaN}
      false | checks: {file: run.log}
      false | checks: {pattern: converged}
      false | checks: {file: run.log, stdout: converged}
      true  | collect: {format: field, files: a.nc, variables: [u, v], same_across: ranks}
      true  | collect: {format: field, files: a.bin, type: float32, shape: [t=-1, 50], byte_order: big}
      false | collect: {format: field, files: a.bin, type: float32}
      true  | collect: {format: regex, pattern: "(?<mass>x) (?<energy>y)"}
      true  | tolerances: {region: u, norm: l2, band: 1%}
      false | tolerances: {region: u, norm: l3}
      true  | expect: [{measure: drift, above: -1e-13, below: 1e-13}, {region: a, above: 90 GB/s}]
      true  | expect: {measure: energy, equals: -76.02, band: 0.1%}
      false | expect: {measure: drift}
      false | expect: {below: 1}
      false | expect: {measure: drift, below: 1, band: 1%}
      false | expect: {measure: drift, below: little}
      false | colour: blue
      """)
  void schemaAndLoaderAgree(boolean valid, String line) throws IOException {
    Sandbox project = new Sandbox(folder);
    Path file = project.scenario("s", "command: ./a.out\n" + line);
    assertThat(isValid("scenario.schema.json", file)).isEqualTo(valid);
    project.ranksum("list").expect(valid ? OK : BAD_INPUT);
  }

  @Test
  void whatShipsIsValid() throws IOException {
    assertThat(isValid("ranksum.schema.json", Sandbox.CHECKOUT.resolve("ranksum.yaml"))).isTrue();
    List<Path> scenarios =
        ScenarioFiles.under(
            new Project(Sandbox.CHECKOUT), List.of(Sandbox.CHECKOUT.resolve("scenarios")));
    assertThat(scenarios)
        .filteredOn(ScenarioFiles::isScenario)
        .isNotEmpty()
        .allSatisfy(file -> assertThat(isValid("scenario.schema.json", file)).isTrue());
  }
}
