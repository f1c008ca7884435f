package dev.ranksum.model.baseline;

import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.MetricKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What the two files of one case hold: its portable metrics, and those of one testbed. */
public record Baseline(Part portable, Part onTestbed) {
  public static final Baseline NONE = new Baseline(Part.EMPTY, Part.EMPTY);

  /**
   * What one file holds.
   *
   * @param wholeSources the formats of which every metric was approved, so that a count that is not
   *     here was zero
   */
  public record Part(
      List<BaselineMetric> metrics, Set<String> wholeSources, List<Allowance> accepted) {
    public static final Part EMPTY = new Part(List.of(), Set.of(), List.of());

    /** In the form that a measurement has. */
    public Measured measured() {
      return new Measured(
          0, metrics.stream().map(BaselineMetric::asMetric).toList(), wholeSources, Map.of());
    }

    /** The run that each allowance was approved from, by {@link MetricKey#name}. */
    public Map<String, String> acceptedRuns() {
      Map<String, String> runs = new TreeMap<>();
      accepted.forEach(
          one -> one.approval().ifPresent(approval -> runs.put(one.key().name(), approval.run())));
      return runs;
    }
  }

  /** The stored lines; a testbed's wins over a portable one. */
  public Map<MetricKey, BaselineMetric> byKey() {
    Map<MetricKey, BaselineMetric> metrics = new LinkedHashMap<>();
    portable.metrics().forEach(metric -> metrics.put(metric.key(), metric));
    onTestbed.metrics().forEach(metric -> metrics.put(metric.key(), metric));
    return metrics;
  }
}
