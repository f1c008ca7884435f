package dev.ranksum.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one case is judged against: its portable metrics and those of one testbed. */
public record Baseline(List<StoredMetric> portable, List<StoredMetric> onTestbed) {
  public static final Baseline NONE = new Baseline(List.of(), List.of());

  /** A testbed's line wins over a portable one. */
  public Map<MetricKey, StoredMetric> byKey() {
    Map<MetricKey, StoredMetric> metrics = new LinkedHashMap<>();
    portable.forEach(metric -> metrics.put(metric.key(), metric));
    onTestbed.forEach(metric -> metrics.put(metric.key(), metric));
    return metrics;
  }
}
