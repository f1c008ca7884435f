package dev.ranksum.stored.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stored.ApprovalJson;
import dev.ranksum.stored.Json;
import dev.ranksum.stored.field.FieldJson;
import dev.ranksum.stored.field.SnapshotJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A baseline file: JSON with one metric a line, in a stable order, so that it reviews well. */
public final class BaselineJson {
  private static final int SCHEMA_VERSION = 1;
  private static final Pattern CONFLICT = Pattern.compile("^(<{7}|={7}|>{7})", Pattern.MULTILINE);
  private static final String WAY_OUT =
      ". Restore the file from git, or delete it and approve again.";

  record Fields(
      @JsonProperty("case") String caseId,
      @Nullable String testbed,
      ApprovalJson approved,
      Set<String> wholeSources,
      @JsonDeserialize(contentConverter = LineJson.Reader.class) List<BaselineMetric> metrics,
      List<AllowanceJson> accepted,
      Map<String, String> ran,
      List<FunctionJson> functions,
      List<FieldJson> fields,
      List<SnapshotJson> references) {
    Fields {
      Json.required(caseId, "case");
      Json.required(approved, "approved");
      wholeSources = Set.copyOf(Json.required(wholeSources, "whole_sources"));
      metrics = List.copyOf(Json.required(metrics, "metrics"));
      functions = List.copyOf(requireNonNullElse(functions, List.<FunctionJson>of()));
      fields = List.copyOf(requireNonNullElse(fields, List.<FieldJson>of()));
      references = List.copyOf(requireNonNullElse(references, List.<SnapshotJson>of()));
      for (FieldJson field : fields) {
        field.requireAmong(references);
      }
      references.forEach(
          set -> set.files().forEach(file -> Json.required(file.sha256(), "sha256")));
      ran = Map.copyOf(requireNonNullElse(ran, Map.<String, String>of()));
      accepted = List.copyOf(requireNonNullElse(accepted, List.<AllowanceJson>of()));
    }
  }

  private BaselineJson() {}

  /**
   * Reads a file's text.
   *
   * @throws InputException if it is damaged, or of a later format
   */
  public static BaselineContent parse(String name, String text) throws IOException {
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
      Fields fields = Json.MAPPER.readValue(text, Fields.class);
      check(name, fields);
      Map<MetricKey, Breakdown> breakdowns = FunctionJson.toModel(fields.functions);
      List<Snapshot> sets = fields.references.stream().map(SnapshotJson::toModel).toList();
      Map<String, Field> arrays =
          fields.fields.stream()
              .collect(
                  toMap(
                      FieldJson::variable,
                      field -> field.toModel(sets, true),
                      (one, other) -> one));
      Approval approval = fields.approved.toModel();
      return new BaselineContent(
          fields.caseId,
          fields.testbed == null ? new Scope.Portable() : new Scope.Testbed(fields.testbed),
          approval,
          new Baseline.Part(
              byKey(fields.metrics, BaselineMetric::key)
                  .map(line -> line.approvedBy(approval))
                  .map(
                      line ->
                          breakdowns.containsKey(line.key())
                              ? line.explainedBy(requireNonNull(breakdowns.get(line.key())))
                              : line)
                  .map(
                      line ->
                          line.definition().source().equals(Field.NAME)
                              ? line.with(fieldOf(name, line, arrays))
                              : line)
                  .toList(),
              fields.wholeSources,
              fields.accepted.stream().map(one -> one.toModel().approvedBy(approval)).toList(),
              new Provenance(fields.ran)));
    } catch (JsonProcessingException e) {
      throw new InputException(Json.describe(name, e) + WAY_OUT, e);
    }
  }

  private static Field fieldOf(String name, BaselineMetric line, Map<String, Field> arrays) {
    return Optional.ofNullable(arrays.get(line.key().region()))
        .orElseThrow(
            () ->
                new InputException(
                    name + ": " + line.key() + " has no line under \"fields\"" + WAY_OUT));
  }

  private static void check(String name, Fields fields) {
    Set<MetricKey> keys = new HashSet<>();
    for (BaselineMetric metric : fields.metrics) {
      Double value = metric.value();
      boolean pinOnly = fields.testbed == null && metric.definition().varies();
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

  public static String text(BaselineContent content) throws IOException {
    ObjectWriter line = Json.MAPPER.writer(new Spaced());
    Baseline.Part part = content.part();
    StringJoiner fields = new StringJoiner(",\n  ", "{\n  ", "\n}\n");
    fields.add("\"schema_version\": " + SCHEMA_VERSION);
    fields.add("\"case\": " + line.writeValueAsString(content.caseId()));
    if (content.scope() instanceof Scope.Testbed testbed) {
      fields.add("\"testbed\": " + line.writeValueAsString(testbed.name()));
    }
    fields.add("\"approved\": " + line.writeValueAsString(ApprovalJson.of(content.approved())));
    fields.add("\"whole_sources\": " + line.writeValueAsString(new TreeSet<>(part.wholeSources())));
    if (!part.accepted().isEmpty()) {
      fields.add(
          "\"accepted\": "
              + oneALine(byKey(part.accepted(), Allowance::key).map(AllowanceJson::of), line));
    }
    if (part.ran().isKnown()) {
      StringJoiner parts = new StringJoiner(",\n    ", "{\n    ", "\n  }");
      for (Map.Entry<String, String> one : part.ran().parts().entrySet()) {
        parts.add(
            line.writeValueAsString(one.getKey()) + ": " + line.writeValueAsString(one.getValue()));
      }
      fields.add("\"ran\": " + parts);
    }
    fields.add(
        "\"metrics\": "
            + oneALine(byKey(part.metrics(), BaselineMetric::key).map(LineJson::of), line));
    if (part.metrics().stream().anyMatch(metric -> !metric.breakdown().isEmpty())) {
      fields.add(
          "\"functions\": "
              + oneALine(
                  byKey(part.metrics(), BaselineMetric::key).flatMap(FunctionJson::of), line));
    }
    List<Snapshot> sets = new ArrayList<>();
    List<FieldJson> arrays =
        byKey(part.metrics(), BaselineMetric::key)
            .flatMap(metric -> metric.field().stream())
            .map(field -> FieldJson.of(field, sets))
            .toList();
    if (!arrays.isEmpty()) {
      fields.add("\"fields\": " + oneALine(arrays.stream(), line));
      fields.add(
          "\"references\": "
              + oneALine(sets.stream().map(SnapshotJson::of), line)
                  .replace("}, {\"name\": ", "},\n      {\"name\": "));
    }
    return fields.toString();
  }

  private static <T> Stream<T> byKey(List<T> lines, Function<T, MetricKey> key) {
    return lines.stream().sorted(Comparator.comparing(key));
  }

  private static String oneALine(Stream<?> items, ObjectWriter line) throws IOException {
    StringJoiner lines = new StringJoiner(",\n    ", "[\n    ", "\n  ]").setEmptyValue("[]");
    for (Iterator<?> each = items.iterator(); each.hasNext(); ) {
      lines.add(line.writeValueAsString(each.next()));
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
