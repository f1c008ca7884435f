package dev.ranksum.stored.baseline.first;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.stored.KeyJson;
import org.jspecify.annotations.Nullable;

/** One line of {@code accepted}. */
record AllowanceJson(@JsonUnwrapped KeyJson key, String against, @Nullable Double value) {
  Allowance toModel() {
    return new Allowance(key.toModel(), against, value);
  }
}
