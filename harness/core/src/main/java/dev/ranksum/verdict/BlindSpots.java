package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.FirstProbe;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The counts of a run on which an older baseline has no say, since its release did not see them.
 */
final class BlindSpots {
  private BlindSpots() {}

  static Set<MetricKey> of(Baseline baseline, List<Metric> measured) {
    Map<MetricKey, BaselineMetric> stored = baseline.byKey();
    List<Metric> counts =
        measured.stream()
            .filter(
                metric ->
                    metric.measure().kind() == Kind.EXACT
                        && baseline.isOfFirstProbe(metric.definition()))
            .toList();
    boolean totalsGained =
        counts.stream()
            .map(Metric::key)
            .anyMatch(key -> FirstProbe.addsToTotals(key) && !stored.containsKey(key));
    return counts.stream()
        .filter(
            metric ->
                FirstProbe.missed(metric.key())
                    ? !stored.containsKey(metric.key())
                    : (totalsGained
                        && FirstProbe.isTotal(metric.key(), metric.measure().role())
                        && rose(metric, stored.get(metric.key()))))
        .map(Metric::key)
        .collect(toSet());
  }

  private static boolean rose(Metric metric, @Nullable BaselineMetric line) {
    Double before = line == null ? null : line.value();
    return line == null || (before != null && metric.samples().median() > before);
  }
}
