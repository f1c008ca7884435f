package dev.ranksum.model.baseline;

import dev.ranksum.model.metric.MetricKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An approved difference from one other revision. It covers no larger change, and no other
 * revision.
 *
 * @param against that revision's commit, or a hash of its files
 * @param value how many times the other side's value the metric may be, or where that is zero, the
 *     value itself; null for a metric that is gone
 */
public record Allowance(
    MetricKey key, String against, @Nullable Double value, Optional<Approval> approval) {
  public Allowance(MetricKey key, String against, @Nullable Double value) {
    this(key, against, value, Optional.empty());
  }

  public Allowance approvedBy(Approval other) {
    return new Allowance(key, against, value, Optional.of(other));
  }

  /** What it allows, whoever approved that. */
  public Allowance withoutApproval() {
    return new Allowance(key, against, value);
  }
}
