package dev.ranksum.model.baseline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.metric.MetricKey;
import org.jspecify.annotations.Nullable;

/**
 * An approved difference from one other revision. It covers no larger change, and no other
 * revision.
 *
 * @param against that revision's commit, or a hash of its files
 * @param value how many times the other side's value the metric may be, or where that is zero, the
 *     value itself; null for a metric that is gone
 */
public record Allowance(@JsonUnwrapped MetricKey key, String against, @Nullable Double value) {
  public Allowance {
    requireNonNull(against, "\"against\" is missing");
  }
}
