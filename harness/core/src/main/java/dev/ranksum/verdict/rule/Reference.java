package dev.ranksum.verdict.rule;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.result.Values;
import java.util.Optional;

/**
 * What a metric is held to.
 *
 * @param line it has a value
 * @param revision the other revision that it was measured on; empty for a stored baseline
 * @param allowance what is approved against that revision
 * @param approvedByChange whether it is a stored line that the other revision's baseline lacks
 */
public record Reference(
    BaselineMetric line,
    Optional<String> revision,
    Optional<Allowance> allowance,
    boolean approvedByChange) {
  public static Reference stored(BaselineMetric line) {
    return new Reference(line, Optional.empty(), Optional.empty(), false);
  }

  public double value() {
    return requireNonNull(line.value());
  }

  public Values.Before before() {
    return new Values.Before(
        value(), line.samples(), line.ranks(), line.breakdown(), revision, line.field());
  }
}
