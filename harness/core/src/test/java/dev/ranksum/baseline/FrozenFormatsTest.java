package dev.ranksum.baseline;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.files.Trees;
import dev.ranksum.stored.Json;
import dev.ranksum.stored.baseline.BaselineJson;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    Trees.copy(version, folder);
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
    assertThat(files).hasSize(2);
    for (Map.Entry<String, String> file : files.entrySet()) {
      assertKept(
          Json.MAPPER.readTree(file.getValue()),
          Json.MAPPER.readTree(
              BaselineJson.text(BaselineJson.parse(file.getKey(), file.getValue()))));
    }
  }
}
