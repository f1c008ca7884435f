package dev.ranksum.model.metric;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that the launches of one case gave.
 *
 * @param completeSources the formats that list every call, so that what they do not list is zero
 * @param runTimes for each profile format, the seconds that the program ran
 */
public record Measured(
    int repetitions,
    List<Metric> metrics,
    Set<String> completeSources,
    Map<String, Double> runTimes) {
  public Map<MetricKey, Metric> byKey() {
    return metrics.stream().collect(toMap(Metric::key, metric -> metric, (one, other) -> one));
  }

  /** With the metrics of launches that are no repetitions. */
  public Measured and(Measured other) {
    return other.metrics.isEmpty()
        ? this
        : new Measured(
            repetitions,
            Stream.concat(metrics.stream(), other.metrics.stream()).toList(),
            completeSources,
            runTimes);
  }
}
