package dev.ranksum.stats;

/**
 * How far the current values lie above the others.
 *
 * @param low with {@code high}, the interval at the level of the false-alarm rate
 * @param likelyLow with {@code likelyHigh}, the bounds that this run's own noise allows with 95 %
 *     confidence each
 */
public record Shift(double estimate, double low, double high, double likelyLow, double likelyHigh) {
  static final double LIKELY = 0.05;
}
