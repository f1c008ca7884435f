package dev.ranksum.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectWriter;
import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stored.Json;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The content of one baseline file: JSON with one metric a line, so that it reviews well.
 *
 * @param testbed null in a portable file
 */
record Document(
    @JsonProperty("case") String caseId,
    @Nullable String testbed,
    Approval approved,
    Set<String> wholeSources,
    List<BaselineMetric> metrics,
    List<Allowance> accepted) {
  static final int SCHEMA_VERSION = 1;

  private static final Pattern CONFLICT = Pattern.compile("^(<{7}|={7}|>{7})", Pattern.MULTILINE);
  private static final String WAY_OUT =
      ". Restore the file from git, or delete it and approve again.";

  Document {
    requireNonNull(caseId, "\"case\" is missing");
    accepted =
        List.copyOf(requireNonNullElse(accepted, List.<Allowance>of())).stream()
            .sorted(Comparator.comparing(Allowance::key))
            .toList();
    requireNonNull(approved, "\"approved\" is missing");
    wholeSources = new TreeSet<>(requireNonNull(wholeSources, "\"whole_sources\" is missing"));
    metrics =
        List.copyOf(requireNonNull(metrics, "\"metrics\" is missing")).stream()
            .sorted(Comparator.comparing(BaselineMetric::key))
            .toList();
  }

  static Document parse(String name, String text) throws IOException {
    Matcher conflict = CONFLICT.matcher(text);
    if (conflict.find()) {
      long line = text.substring(0, conflict.start()).lines().count() + 1;
      throw new InputException(
          name
              + ":"
              + line
              + ": the baseline has merge-conflict marks. Keep one side (git checkout --ours or --theirs), run again, and approve.");
    }
    try (JsonParser parser = Json.MAPPER.createParser(text)) {
      Json.requireVersion(name, parser, SCHEMA_VERSION);
      Document document = Json.MAPPER.readValue(text, Document.class);
      document.check(name);
      return document;
    } catch (JsonProcessingException e) {
      throw new InputException(Json.describe(name, e) + WAY_OUT, e);
    }
  }

  private void check(String name) {
    Set<MetricKey> keys = new HashSet<>();
    for (BaselineMetric metric : metrics) {
      Double value = metric.value();
      boolean pinOnly = testbed == null && metric.definition().varies();
      if (!keys.add(metric.key())) {
        throw new InputException(name + ": " + metric.key() + " has two lines" + WAY_OUT);
      }
      if (!pinOnly
          && (value == null
              || !Double.isFinite(value)
              || (metric.definition().kind() == Kind.TIMED && metric.runs().isEmpty()))) {
        throw new InputException(
            name + ": " + metric.key() + " lacks its value or its samples" + WAY_OUT);
      }
    }
  }

  Baseline.Part part() {
    return new Baseline.Part(metrics, wholeSources, accepted);
  }

  String text() throws IOException {
    ObjectWriter line = Json.MAPPER.writer(new Spaced());
    StringBuilder text = new StringBuilder("{\n  \"schema_version\": " + SCHEMA_VERSION + ",\n");
    text.append("  \"case\": ").append(line.writeValueAsString(caseId)).append(",\n");
    if (testbed != null) {
      text.append("  \"testbed\": ").append(line.writeValueAsString(testbed)).append(",\n");
    }
    text.append("  \"approved\": ").append(line.writeValueAsString(approved)).append(",\n");
    text.append("  \"whole_sources\": ")
        .append(line.writeValueAsString(wholeSources))
        .append(",\n");
    if (!accepted.isEmpty()) {
      text.append("  \"accepted\": ").append(oneALine(accepted, line)).append(",\n");
    }
    return text.append("  \"metrics\": ")
        .append(oneALine(metrics, line))
        .append("\n}\n")
        .toString();
  }

  private static String oneALine(List<?> items, ObjectWriter line) throws IOException {
    StringJoiner lines = new StringJoiner(",\n    ", "[\n    ", "\n  ]").setEmptyValue("[]");
    for (Object item : items) {
      lines.add(line.writeValueAsString(item));
    }
    return lines.toString();
  }

  /** One line, with a blank after each colon and comma. */
  private static final class Spaced extends MinimalPrettyPrinter {
    private static final long serialVersionUID = 1L;

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(": ");
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
      out.writeRaw(", ");
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(", ");
    }
  }
}
