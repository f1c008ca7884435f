package dev.ranksum.stored;

import dev.ranksum.model.metric.MetricKey;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps one copy of each value that a file repeats. Most metrics differ in little but their
 * numbers, and a parser makes all the rest anew for each.
 */
public final class Pool {
  private final Map<Object, Object> known = new HashMap<>();

  /** The first value that was equal to this one, which must be immutable. */
  @SuppressWarnings("unchecked") // Only values of one type are equal.
  public <T> T share(T value) {
    return (T) known.computeIfAbsent(value, first -> first);
  }

  /** A key is unique, but its parts are not. */
  public MetricKey shareParts(MetricKey key) {
    return new MetricKey(
        share(key.region()), share(key.labels()), share(key.measure()), key.reduce());
  }
}
