package dev.ranksum.stored.results;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.stored.field.FieldJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a case's metrics. They stand apart from those, since many share one set of files.
 */
record FieldsJson(List<FieldJson> now, List<FieldJson> baseline, List<Snapshot> sets) {
  FieldsJson {
    Stream.concat(now.stream(), baseline.stream()).forEach(field -> field.requireAmong(sets));
  }

  static @Nullable FieldsJson of(List<MetricResult> metrics) {
    List<Snapshot> sets = new ArrayList<>();
    List<FieldJson> now =
        metrics.stream()
            .flatMap(metric -> metric.field().stream())
            .map(field -> FieldJson.of(field, sets))
            .toList();
    List<FieldJson> before =
        metrics.stream()
            .flatMap(metric -> metric.baselineField().stream())
            .map(field -> FieldJson.of(field, sets))
            .toList();
    return sets.isEmpty() ? null : new FieldsJson(now, before, sets);
  }

  List<MetricResult> addTo(List<MetricResult> metrics) {
    Map<String, FieldJson> first = byVariable(baseline);
    Map<String, FieldJson> second = byVariable(now);
    return metrics.stream()
        .map(
            metric ->
                metric.role() != Role.FIELD
                    ? metric
                    : metric.with(
                        metric
                            .values()
                            .with(
                                Optional.ofNullable(first.get(metric.key().region()))
                                    .map(field -> field.toModel(sets, metric.against().isEmpty())),
                                Optional.ofNullable(second.get(metric.key().region()))
                                    .map(field -> field.toModel(sets, false)))))
        .toList();
  }

  private static Map<String, FieldJson> byVariable(List<FieldJson> fields) {
    return fields.stream().collect(toMap(FieldJson::variable, field -> field, (one, other) -> one));
  }
}
