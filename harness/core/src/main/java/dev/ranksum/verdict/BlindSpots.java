package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.FirstProbe;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The counts of a run on which an older baseline has no say, since its release did not see them.
 */
final class BlindSpots {
  private final Map<MetricKey, BaselineMetric> stored;

  /** The counts that the first probe did not make, and that have not been approved since. */
  private final Map<MetricKey, Metric> unseen = new HashMap<>();

  private BlindSpots(Map<MetricKey, BaselineMetric> stored, List<Metric> counts) {
    this.stored = stored;
    counts.stream()
        .filter(metric -> FirstProbe.missed(metric.key()) && !stored.containsKey(metric.key()))
        .forEach(metric -> unseen.put(metric.key(), metric));
  }

  static Set<MetricKey> of(
      Baseline baseline, Map<MetricKey, BaselineMetric> stored, List<Metric> measured) {
    List<Metric> counts =
        measured.stream()
            .filter(
                metric ->
                    metric.measure().kind() == Kind.EXACT
                        && baseline.isOfFirstProbe(metric.definition()))
            .toList();
    BlindSpots spots = new BlindSpots(stored, counts);
    return counts.stream().filter(spots::covers).map(Metric::key).collect(toSet());
  }

  private boolean covers(Metric metric) {
    MetricKey key = metric.key();
    if (FirstProbe.missed(key)) {
      return unseen.containsKey(key);
    }
    BaselineMetric line = stored.get(key);
    Double before = line == null ? Double.valueOf(0) : line.value();
    if (before == null || (line != null && metric.samples().median() <= before)) {
      return false;
    }
    return unseen.keySet().stream()
            .anyMatch(call -> FirstProbe.addsTo(key, metric.measure().role(), call))
        || cameBeforeInit(key, metric.samples().median() - before);
  }

  /** Whether the calls that precede MPI_Init account for a rise. */
  private boolean cameBeforeInit(MetricKey key, double rise) {
    // The probe does not class those calls by size, so their number bounds each class.
    String measure =
        key.labels().values().containsKey("sizes") ? Measure.CALLS.name() : key.measure();
    Labels labels = key.labels().without("sizes").with(Labels.DURING, Labels.BEFORE_INIT);
    Metric early = unseen.get(new MetricKey(key.region(), labels, measure, key.reduce()));
    return early != null && rise <= early.samples().median();
  }
}
