package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stats.Doubles;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For each metric, what it is held to: timings to the other side where there is one, and all else
 * to a stored line where there is one.
 */
public final class References {
  private final Baseline baseline;
  private final Map<MetricKey, BaselineMetric> unmatched;
  private final Set<MetricKey> fromOtherSide = new HashSet<>();
  private final Map<MetricKey, Allowance> allowances = new HashMap<>();

  References(Baseline baseline) {
    this.baseline = baseline;
    unmatched = baseline.byKey();
    Baseline.OtherSide other = baseline.other();
    if (other == null) {
      return;
    }
    for (BaselineMetric metric : other.part().metrics()) {
      BaselineMetric stored = unmatched.get(metric.key());
      boolean otherBasis =
          stored != null
              && !Objects.equals(stored.definition().basis(), metric.definition().basis());
      Definition definition =
          stored == null || otherBasis ? metric.definition() : stored.definition();
      if (definition.kind() == Kind.TIMED
          || otherBasis
          || (stored == null && !baseline.hasAllOf(definition))) {
        // A count that its baseline pins as varying may have held still on the other side.
        List<Doubles> runs =
            metric.runs().isEmpty()
                ? List.of(Doubles.of(requireNonNull(metric.value())))
                : metric.runs();
        unmatched.put(
            metric.key(),
            new BaselineMetric(
                metric.key(),
                metric.value(),
                definition,
                metric.gated(),
                metric.resolution(),
                null,
                metric.ranks(),
                definition.kind() == Kind.TIMED ? runs : null));
        fromOtherSide.add(metric.key());
      }
    }
    baseline.portable().accepted().stream()
        .filter(allowance -> allowance.against().equals(other.id()))
        .forEach(allowance -> allowances.put(allowance.key(), allowance));
  }

  boolean has(MetricKey key) {
    return unmatched.containsKey(key);
  }

  /**
   * The reference of a measured metric; null if it is new.
   *
   * @param complete whether its source lists every call, so that a count that the reference lacks
   *     was zero
   */
  @Nullable BaselineMetric take(Metric metric, boolean complete) {
    BaselineMetric found = unmatched.remove(metric.key());
    Definition declared = metric.definition();
    if (found != null || !complete || declared.kind() != Kind.EXACT) {
      return found;
    }
    Baseline.OtherSide other = baseline.other();
    if (!baseline.hasAllOf(declared)
        && (other == null || !other.part().wholeSources().contains(declared.source()))) {
      return null;
    }
    if (!baseline.hasAllOf(declared)) {
      fromOtherSide.add(metric.key());
    }
    return new BaselineMetric(metric.key(), 0.0, declared, true, 0, null, null, null);
  }

  /** What was not measured, but for what may be gone by an approval. */
  Stream<BaselineMetric> untaken() {
    return unmatched.values().stream()
        .filter(
            stored ->
                stored.value() != null
                    && allowance(stored.key())
                        .filter(allowance -> allowance.value() == null)
                        .isEmpty());
  }

  /** The other side's id, if that is what a metric is held to. */
  public @Nullable String sideOf(MetricKey key) {
    return fromOtherSide.contains(key) ? requireNonNull(baseline.other()).id() : null;
  }

  public Optional<Allowance> allowance(MetricKey key) {
    return Optional.ofNullable(allowances.get(key)).filter(unused -> fromOtherSide.contains(key));
  }
}
