package dev.ranksum.baseline;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.files.Trees;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.code.Routine;
import dev.ranksum.stored.Json;
import dev.ranksum.testing.Baselines;
import dev.ranksum.testing.Copies;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder under {@code formats/} is a project as one format version stored it. They are never
 * edited.
 */
class FrozenFormatsTest {
  private static final Path FROZEN = Path.of("src/test/resources/formats");

  @TempDir Path folder;

  static List<Path> versions() throws IOException {
    return Trees.children(FROZEN);
  }

  private Sandbox copyOf(Path version) throws IOException {
    Copies.copy(version, folder);
    return new Sandbox(folder);
  }

  /** Later versions may add fields. */
  private static void assertKept(JsonNode old, JsonNode now) {
    if (old.isObject()) {
      old.properties().forEach(field -> assertKept(field.getValue(), now.path(field.getKey())));
    } else if (old.isArray()) {
      assertThat(now.size()).isEqualTo(old.size());
      IntStream.range(0, old.size()).forEach(i -> assertKept(old.get(i), now.get(i)));
    } else {
      assertThat(now).isEqualTo(old);
    }
  }

  @ParameterizedTest
  @MethodSource("versions")
  void resultsRenderWholeAndCanBeApproved(Path version) throws IOException {
    Sandbox project = copyOf(version);
    assertThat(
            project.ranksum("report", "results.json", "--history", "history").expect(OK).output())
        .doesNotContain("warning");
    assertKept(Json.MAPPER.readTree(project.read("results.json")), project.results());
    assertThat(project.read("reports/latest/cases/solver.html")).contains("over commits");

    project
        .ranksum("run", "--testbed", "frozen", "--no-confirm")
        .expect(REGRESSED, "MPI_Allreduce calls 20 -> 40");
    project.ranksum("approve", "--from", "results.json").expect(OK);
    project
        .ranksum("run", "--testbed", "frozen", "--fail-on", "new,inconclusive")
        .expect(OK, "1 passed");
  }

  @ParameterizedTest
  @MethodSource("versions")
  void baselinesOpenWhole(Path version) throws IOException {
    Map<String, String> files = copyOf(version).baselines();
    files.keySet().removeIf(name -> !name.endsWith(".json"));
    assertThat(files).hasSize(2);
    for (Map.Entry<String, String> file : files.entrySet()) {
      JsonNode stored = Json.MAPPER.readTree(file.getValue());
      BaselineContent content = Baselines.parse(file.getKey(), file.getValue());
      String text = Baselines.text(content);
      BaselineContent again = Baselines.parse(file.getKey(), text);
      assertThat(again.part()).isEqualTo(content.part());
      assertThat(again.origin()).isEqualTo(content.origin());
      assertKept(stored, content.outdated() ? asFirstVersion(again) : Json.MAPPER.readTree(text));
    }
  }

  private static JsonNode asFirstVersion(BaselineContent content) throws IOException {
    List<ObjectNode> metrics = new ArrayList<>();
    List<ObjectNode> functions = new ArrayList<>();
    for (BaselineMetric line : content.part().metrics()) {
      assertThat(line.approval()).contains(content.origin().approval());
      ObjectNode key = Json.MAPPER.valueToTree(line.key());
      ObjectNode metric =
          key.deepCopy().setAll(Json.MAPPER.<ObjectNode>valueToTree(line.definition()));
      metrics.add(
          metric
              .putPOJO("value", line.value())
              .put("gated", line.gated())
              .putPOJO("resolution", line.resolution())
              .put("inputs", line.inputs())
              .putPOJO("ranks", line.ranks())
              .putPOJO("runs", line.runs()));
      for (Routine routine : line.breakdown().routines()) {
        functions.add(
            key.deepCopy()
                .put("function", routine.name())
                .putPOJO("value", routine.value())
                .putPOJO(
                    "lines",
                    routine.lines().stream()
                        .map(one -> one.mark() + " " + Math.round(one.value()))
                        .toList()));
      }
    }
    List<ObjectNode> accepted =
        content.part().accepted().stream()
            .map(
                one ->
                    Json.MAPPER
                        .<ObjectNode>valueToTree(one.key())
                        .put("against", one.against())
                        .putPOJO("value", one.value()))
            .toList();
    ObjectNode file =
        Json.MAPPER
            .createObjectNode()
            .put("schema_version", 1)
            .put("case", content.caseId())
            .put(
                "testbed", content.scope() instanceof Scope.Testbed testbed ? testbed.name() : null)
            .putPOJO("approved", content.origin().approval())
            .putPOJO("whole_sources", new TreeSet<>(content.part().wholeSources()))
            .putPOJO("ran", content.origin().ran().parts())
            .putPOJO("accepted", accepted)
            .putPOJO("metrics", metrics)
            .putPOJO("functions", functions);
    return Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(file));
  }

  @ParameterizedTest
  @MethodSource("versions")
  void aFileChangesOnlyWhenItIsApprovedAndItsOtherMetricsKeepTheirReason(Path version)
      throws IOException {
    Sandbox project = copyOf(version);
    Map<String, String> before = project.baselines();
    String first =
        Baselines.parse("", project.read("baselines/portable/solver.json"))
            .origin()
            .approval()
            .reason();
    project.ranksum("run", "--testbed", "frozen", "--no-confirm").expect(REGRESSED);
    assertThat(project.baselines()).isEqualTo(before);
    project
        .ranksum("approve", "--reason", "twice the reductions", "--metric", "MPI_Allreduce")
        .expect(OK, "Changed 1 baseline file");
    assertThat(project.baselines())
        .containsEntry("testbeds/frozen/solver.json", before.get("testbeds/frozen/solver.json"));
    assertThat(Baselines.parse("", project.read("baselines/portable/solver.json")).part().metrics())
        .hasSizeGreaterThan(2)
        .allSatisfy(
            line ->
                assertThat(line.approval().orElseThrow().reason())
                    .isEqualTo(
                        line.key().region().equals("MPI_Allreduce")
                            ? "twice the reductions"
                            : first));
  }
}
