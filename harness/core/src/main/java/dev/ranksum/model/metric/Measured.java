package dev.ranksum.model.metric;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.code.CodeSite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The metrics of one case: measured now, measured on the base, or read from a baseline.
 *
 * @param completeSources the formats that list every call, so that what they do not list is zero
 * @param runTimes for each profile format, the seconds that the program ran
 * @param sites each count by line, with none left out. A metric's breakdown has only the largest
 */
public record Measured(
    int repetitions,
    List<Metric> metrics,
    Set<String> completeSources,
    Map<String, Double> runTimes,
    Map<MetricKey, Map<CodeSite, Double>> sites) {
  public static final Measured NONE = new Measured(0, List.of(), Set.of(), Map.of());

  public Measured(
      int repetitions,
      List<Metric> metrics,
      Set<String> completeSources,
      Map<String, Double> runTimes) {
    this(repetitions, metrics, completeSources, runTimes, Map.of());
  }

  public Measured with(List<Metric> others) {
    return new Measured(repetitions, others, completeSources, runTimes, sites);
  }

  public Measured only(Predicate<Metric> kept) {
    return with(metrics.stream().filter(kept).toList());
  }

  /** By the clock of a metric's source; 0 if that has none. */
  public double runTimeOf(Metric metric) {
    return runTimes.getOrDefault(metric.source(), 0.0);
  }

  /** Whether a source would have given a count, had it been more than zero. */
  public boolean wouldList(MetricKey key, String source) {
    return (key.isDefect() || completeSources.contains(source))
        && key.witness(source).stream()
            .allMatch(witness -> metrics.stream().anyMatch(metric -> metric.key().equals(witness)));
  }

  public Map<MetricKey, Metric> byKey() {
    return metrics.stream().collect(toMap(Metric::key, metric -> metric, (one, other) -> one));
  }

  /** With the metrics of launches that are no repetitions. What two checks find is there once. */
  public Measured and(Measured other) {
    Set<MetricKey> found = new HashSet<>();
    Map<MetricKey, Map<CodeSite, Double>> both = new HashMap<>(sites);
    both.putAll(other.sites);
    return other.metrics.isEmpty()
        ? this
        : new Measured(
            repetitions,
            Stream.concat(metrics.stream(), other.metrics.stream())
                .filter(one -> !one.key().isAboutDefects(one.source()) || found.add(one.key()))
                .toList(),
            completeSources,
            runTimes,
            both);
  }
}
