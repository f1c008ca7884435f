package dev.ranksum.bisect.measure;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LabelCondition;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.text.Glob;
import dev.ranksum.verdict.Criteria;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the metrics that a comparison gates. Launches are repeated until those are clear. */
record Focus(Case wanted, FieldComparer fields, double falseAlarmRate) {
  /** The counts and results that the scenario gates, for which a few launches do. */
  Criteria untimed() {
    return criteria(Stream.empty(), EnumSet.of(Kind.EXACT, Kind.RESULT));
  }

  /** The scenario's untimed gates, and some metrics whether it gates them or not. */
  Criteria on(List<MetricKey> keys) {
    return criteria(
        Stream.concat(
            keys.stream().map(key -> gate(selectorOf(key), true)),
            Stream.of(gate(new Tolerance.Selector(null, null, null, Kind.TIMED, Map.of()), false))),
        EnumSet.allOf(Kind.class));
  }

  /** All that the scenario gates. */
  Criteria everything() {
    return criteria(Stream.empty(), EnumSet.allOf(Kind.class));
  }

  private Criteria criteria(Stream<Tolerance> first, Set<Kind> kinds) {
    return new Criteria(
        wanted.id().toString(),
        Stream.concat(first, wanted.tolerances().stream()).toList(),
        kinds,
        fields,
        falseAlarmRate);
  }

  private static Tolerance gate(Tolerance.Selector selector, boolean gated) {
    return new Tolerance("bisect", selector, null, null, null, gated, Set.of());
  }

  private static Tolerance.Selector selectorOf(MetricKey key) {
    return new Tolerance.Selector(
        null,
        new Glob(Glob.literal(key.region())),
        new Glob(Glob.literal(key.measure())),
        null,
        key.labels().values().entrySet().stream()
            .collect(
                toMap(
                    Map.Entry::getKey,
                    label -> new LabelCondition("=", Glob.literal(label.getValue())))));
  }
}
