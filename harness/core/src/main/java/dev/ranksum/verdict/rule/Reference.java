package dev.ranksum.verdict.rule;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.result.Values;
import dev.ranksum.stats.Doubles;
import java.util.Optional;

/**
 * What a metric is held to.
 *
 * @param revision the base that it was measured on; empty for a stored baseline
 * @param allowance what is approved against that base
 * @param approvedByChange whether it is stored, and the base's own baseline has another value
 */
public record Reference(
    Metric metric,
    Optional<String> revision,
    Optional<Allowance> allowance,
    boolean approvedByChange) {
  public static Reference stored(Metric metric) {
    return new Reference(metric, Optional.empty(), Optional.empty(), false);
  }

  public double value() {
    return metric.value();
  }

  public Values.Before before() {
    return new Values.Before(
        value(),
        metric.measure().kind() == Kind.TIMED ? metric.samples() : Doubles.NONE,
        metric.ranks(),
        metric.breakdown(),
        revision,
        metric.field());
  }
}
