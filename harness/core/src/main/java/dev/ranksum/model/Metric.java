package dev.ranksum.model;

import org.jspecify.annotations.Nullable;

/**
 * A metric as the launches of one case gave it.
 *
 * @param samples one value a repetition
 * @param resolution the step of the last printed digit; 0 where the value is exact
 */
public record Metric(
    MetricKey key,
    Measure measure,
    String source,
    Doubles samples,
    double resolution,
    @Nullable RankSpread ranks) {
  public Metric named(MetricKey other) {
    return new Metric(other, measure, source, samples, resolution, ranks);
  }

  public Definition definition() {
    return measure.definition(source);
  }
}
