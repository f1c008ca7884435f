package dev.ranksum.verdict;

import java.util.Arrays;
import java.util.Optional;

/**
 * How far the current values lie above the others.
 *
 * @param low with {@code high}, the interval at the level of the false-alarm rate
 * @param likelyLow with {@code likelyHigh}, the bounds that this run's own noise allows with 95 %
 *     confidence each
 */
record Shift(double estimate, double low, double high, double likelyLow, double likelyHigh) {
  static final double LIKELY = 0.05;

  /**
   * The Hodges-Lehmann shift of interleaved pairs, with the signed-rank interval. The order within
   * each pair was random, so this holds for any noise, drift included.
   *
   * @return empty if there are too few pairs for that probability
   */
  static Optional<Shift> ofPairs(double[] before, double[] after, double probability) {
    int pairs = after.length;
    int depth = SignedRank.depth(pairs, probability);
    if (depth == 0) {
      return Optional.empty();
    }
    double[] averages = new double[pairs * (pairs + 1) / 2];
    for (int i = 0, next = 0; i < pairs; i++) {
      for (int j = i; j < pairs; j++) {
        averages[next++] = (after[i] - before[i] + after[j] - before[j]) / 2;
      }
    }
    Arrays.sort(averages);
    int last = averages.length - 1;
    int likely = Math.max(depth, SignedRank.depth(pairs, LIKELY)) - 1;
    return Optional.of(
        new Shift(
            (averages[last / 2] + averages[(last + 1) / 2]) / 2,
            averages[depth - 1],
            averages[last - depth + 1],
            averages[likely],
            averages[last - likely]));
  }
}
