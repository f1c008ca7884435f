package dev.ranksum.stored.results;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.explain.Notes;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Fill;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.stored.Json;
import dev.ranksum.testing.Reasons;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReasonJsonTest {
  private static final Path STORED = Path.of("src/test/resources/golden/reasons.jsonl");

  private static List<Reason> all(boolean whole) {
    return Stream.concat(
            Reasons.examples(Reason.class, whole).stream()
                .filter(reason -> !(reason instanceof Reason.Recorded)),
            Reasons.examples(Difference.class, whole).stream()
                .map(one -> new Reason.FieldDiffers(one, Optional.empty())))
        .toList();
  }

  private static Reason again(Reason reason) throws IOException {
    String text = Json.MAPPER.writeValueAsString(ReasonJson.of(reason));
    return ReasonJson.toModel(Json.MAPPER.readTree(text)).orElseThrow();
  }

  @Test
  void everyReasonComesBack() throws IOException {
    for (Reason reason : Stream.concat(all(true).stream(), all(false).stream()).toList()) {
      assertThat(again(reason)).isEqualTo(reason);
    }
    assertThat(again(new Reason.OtherBasis(null, "b"))).isEqualTo(new Reason.OtherBasis(null, "b"));
  }

  /** The names come from the records, so renaming one changes the stored format. */
  @Test
  void theStoredNamesStay() throws IOException {
    String text =
        all(true).stream().map(one -> ReasonJson.of(one) + "\n").sorted().collect(joining());
    if (Boolean.getBoolean("golden.rewrite")) {
      Files.writeString(STORED, text);
    }
    assertThat(STORED).hasContent(text);
  }

  @Property(seed = "1")
  void everyNumberComesBack(@ForAll long bits, @ForAll String origin) throws IOException {
    Reason reason =
        new Reason.MovedOnRank(
            origin, Double.longBitsToDouble(bits) + 0, Double.NEGATIVE_INFINITY, 1);
    assertThat(again(reason)).isEqualTo(reason);
  }

  @Test
  void aFillValueIsToldFromNan() throws IOException {
    Reason.Varies read = (Reason.Varies) again(new Reason.Varies(Fill.VALUE, Double.NaN));
    assertThat(Stream.of(read.least(), read.most()).map(Fill::is)).containsExactly(true, false);
  }

  private static MetricResult readAfter(Sandbox project, Path folder, Consumer<ObjectNode> edit)
      throws IOException {
    JsonNode results = project.results();
    edit.accept((ObjectNode) results.at("/cases/0/metrics/0"));
    Path file = Files.writeString(folder.resolve("edited.json"), results.toString());
    return ResultsJson.read(file).cases().get(0).metrics().get(0);
  }

  @Test
  void theWordsOfANoteCountOnlyWhereTheDataIsNotThere(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario("s", "command: cat t.csv\ncollect: [{format: csv, kind: exact}]");
    project.write("scenarios/s/t.csv", "region,value,unit\na,5,B\n");
    project.runAndApprove();
    project.replace("scenarios/s/t.csv", ",B", ",the machine was busy");
    project.ranksum("run");

    MetricResult asData = readAfter(project, folder, metric -> {});
    assertThat(asData.reasons()).containsExactly(new Reason.OtherUnit("B", "the machine was busy"));
    for (Consumer<ObjectNode> edit :
        List.<Consumer<ObjectNode>>of(
            metric -> metric.withObjectProperty("detail").remove("reasons"),
            metric -> metric.withArray("/detail/reasons").addObject().put("code", "later"),
            metric -> metric.withObject("/detail/reasons/0").remove("now"))) {
      MetricResult asWords = readAfter(project, folder, edit);
      assertThat(Notes.of(asWords)).isEqualTo(Notes.of(asData));
      assertThat(asWords.reasons()).singleElement().matches(Reason::isLoad);
    }
  }
}
