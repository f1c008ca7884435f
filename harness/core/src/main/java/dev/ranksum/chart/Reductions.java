package dev.ranksum.chart;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.explain.Movement;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The metrics of a case that are reduced over the ranks in two ways, as a count is. */
public final class Reductions {
  private final Map<MetricKey, MetricResult> metrics = new HashMap<>();

  public Reductions(CaseResult result) {
    result.metrics().forEach(metric -> metrics.put(metric.key(), metric));
  }

  /** Whether it is a count's largest share on one rank, and says what its sum does. */
  public boolean isEcho(MetricResult metric) {
    MetricResult sum = sumOf(metric);
    return metric.key().reduce() == Reduce.MAX
        && sum.key().reduce() == Reduce.SUM
        && sum.verdict() == metric.verdict()
        && Movement.change(sum).equals(Movement.change(metric));
  }

  /** The metric itself, if there is no sum. */
  MetricResult sumOf(MetricResult metric) {
    return metrics.getOrDefault(metric.key().reducedBy(Reduce.SUM), metric);
  }

  /** What a figure's title calls a metric. */
  public String title(MetricResult metric) {
    return title(metric, metric.key());
  }

  /** The same, but by a key that may lack the label over which the figure runs. */
  String title(MetricResult metric, MetricKey key) {
    boolean twofold =
        Stream.of(Reduce.values())
                .filter(reduce -> metrics.containsKey(metric.key().reducedBy(reduce)))
                .count()
            > 1;
    return Captions.subject(key)
        + (key.region().equalsIgnoreCase(key.measure()) ? "" : " " + key.measure())
        + (twofold ? " (" + key.reduce() + ")" : "");
  }
}
