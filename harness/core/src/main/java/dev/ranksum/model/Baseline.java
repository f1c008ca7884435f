package dev.ranksum.model;

import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one case is judged against: its portable metrics and those of one testbed. */
public record Baseline(Part portable, Part onTestbed) {
  public static final Baseline NONE = new Baseline(Part.EMPTY, Part.EMPTY);

  /**
   * What one file holds.
   *
   * @param wholeSources the formats of which every metric was approved, so that a count that is not
   *     here was zero
   */
  public record Part(List<StoredMetric> metrics, Set<String> wholeSources) {
    public static final Part EMPTY = new Part(List.of(), Set.of());
  }

  /** A baseline that is held in memory only: the whole of one side of a comparison. */
  public static Baseline of(List<MetricResult> results) {
    Part all =
        new Part(
            results.stream().map(MetricResult::toStored).toList(),
            results.stream().map(result -> result.definition().source()).collect(toSet()));
    return new Baseline(all, all);
  }

  /** A testbed's line wins over a portable one. */
  public Map<MetricKey, StoredMetric> byKey() {
    Map<MetricKey, StoredMetric> metrics = new LinkedHashMap<>();
    portable.metrics().forEach(metric -> metrics.put(metric.key(), metric));
    onTestbed.metrics().forEach(metric -> metrics.put(metric.key(), metric));
    return metrics;
  }

  public boolean hasAllOf(Definition definition) {
    return (definition.portable() ? portable : onTestbed)
        .wholeSources()
        .contains(definition.source());
  }
}
