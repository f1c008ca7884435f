package dev.ranksum.run.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A metric that a case has, by this run or by a baseline.
 *
 * @param hasRanks whether it is a result that is held on each rank
 * @param gatedBefore as the base's baseline says; empty if it has no line
 * @param gatedNow as this run found; empty if it did not measure the metric
 */
record KnownMetric(
    MetricKey key,
    Role role,
    Counting counting,
    Definition definition,
    double value,
    boolean hasRanks,
    Optional<Boolean> gatedBefore,
    Optional<Boolean> gatedNow) {
  /** One whose baseline is deleted, and that is no longer measured, is not among them. */
  static List<KnownMetric> of(List<MetricResult> measured, StoredLines before, StoredLines now) {
    Map<MetricKey, BaselineMetric> theirs = before.byKey();
    Function<MetricKey, Optional<Boolean>> gated =
        key -> Optional.ofNullable(theirs.get(key)).map(BaselineMetric::gated);
    Map<MetricKey, KnownMetric> all = new LinkedHashMap<>();
    for (MetricResult metric : measured) {
      all.put(
          metric.key(),
          new KnownMetric(
              metric.key(),
              metric.role(),
              metric.counting(),
              metric.definition(),
              requireNonNullElse(metric.baseline(), requireNonNullElse(metric.current(), 0.0)),
              metric.kind() == Kind.RESULT && metric.ranks() != null,
              gated.apply(metric.key()),
              Optional.of(metric.gatedByScenario())));
    }
    now.byKey()
        .forEach(
            (key, line) ->
                all.putIfAbsent(
                    key,
                    new KnownMetric(
                        key,
                        line.field().isPresent() ? Role.FIELD : Role.of(key),
                        Counting.EXACT,
                        line.definition(),
                        requireNonNull(line.value()),
                        line.definition().kind() == Kind.RESULT && line.ranks() != null,
                        gated.apply(key),
                        Optional.empty())));
    return List.copyOf(all.values());
  }

  String name() {
    return role == Role.FIELD ? key.region() : key.toString();
  }

  boolean isGatedTiming() {
    return definition.kind() == Kind.TIMED && gatedNow.or(() -> gatedBefore).orElse(false);
  }
}
