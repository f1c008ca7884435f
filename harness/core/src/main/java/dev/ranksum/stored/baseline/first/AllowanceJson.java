package dev.ranksum.stored.baseline.first;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.metric.MetricKey;
import org.jspecify.annotations.Nullable;

/** One line of {@code accepted}. */
record AllowanceJson(@JsonUnwrapped MetricKey key, String against, @Nullable Double value) {
  Allowance toModel() {
    return new Allowance(key, against, value);
  }
}
