package dev.ranksum.stored.baseline.first;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stored.Json;
import dev.ranksum.stored.field.FieldJson;
import java.io.IOException;
import java.io.Reader;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a file of version 1. Its one approval becomes that of each line. */
public final class FirstVersion {
  record Fields(
      @JsonProperty("case") String caseId,
      @Nullable String testbed,
      Approval approved,
      Set<String> wholeSources,
      @JsonDeserialize(contentConverter = LineJson.Reader.class) List<BaselineMetric> metrics,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<AllowanceJson> accepted,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> ran,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FunctionJson> functions,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FieldJson> fields,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Snapshot> references) {
    Fields {
      fields.forEach(field -> field.requireAmong(references));
      references.forEach(FieldJson::requireHashes);
    }
  }

  private FirstVersion() {}

  /** A field that lacks its summary is left without one. */
  public static BaselineContent read(Reader text) throws IOException {
    Fields fields = Json.MAPPER.readValue(text, Fields.class);
    Map<MetricKey, Breakdown> breakdowns = FunctionJson.toModel(fields.functions);

    Map<String, Field> arrays =
        fields.fields.stream()
            .collect(
                toMap(
                    FieldJson::variable,
                    field -> field.toModel(fields.references, true),
                    (one, other) -> one));
    Approval approval = fields.approved;
    Provenance ran = new Provenance(fields.ran);
    List<BaselineMetric> lines =
        fields.metrics.stream()
            .sorted(Comparator.comparing(BaselineMetric::key))
            .map(
                line ->
                    line.approvedBy(approval, ran)
                        .explainedBy(breakdowns.getOrDefault(line.key(), Breakdown.NONE)))
            .map(
                line ->
                    Optional.ofNullable(arrays.get(line.key().region()))
                        .filter(unused -> line.definition().source().equals(Field.NAME))
                        .map(line::with)
                        .orElse(line))
            .toList();
    return new BaselineContent(
        fields.caseId,
        fields.testbed == null ? new Scope.Portable() : new Scope.Testbed(fields.testbed),
        new BaselineContent.Origin(approval, ran),
        new Baseline.Part(
            lines,
            fields.wholeSources,
            fields.accepted.stream().map(one -> one.toModel().approvedBy(approval)).toList()),
        Set.of(),
        true);
  }
}
