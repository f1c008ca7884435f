package dev.ranksum.verdict;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.distribution.NormalDistribution;

/**
 * The exact null distribution of Wilcoxon's signed-rank statistic. The library's own test takes 2^n
 * steps.
 */
final class SignedRank {
  /** Above this, the normal approximation is close enough. */
  private static final int LARGEST_EXACT = 200;

  private static final Map<Integer, double[]> CUMULATIVE = new ConcurrentHashMap<>();

  private SignedRank() {}

  /**
   * How many of the sorted Walsh averages a one-sided bound may leave out, plus one: the largest k
   * with P(statistic &lt; k) at most the probability. Zero if even the smallest average is no such
   * bound.
   */
  static int depth(int pairs, double probability) {
    if (pairs > LARGEST_EXACT) {
      double deviation = Math.sqrt(pairs * (pairs + 1.0) * (2 * pairs + 1) / 24);
      return (int)
          Math.max(
              0,
              pairs * (pairs + 1.0) / 4
                  + deviation
                      * new NormalDistribution(null, 0, 1)
                          .inverseCumulativeProbability(probability));
    }
    int found =
        Arrays.binarySearch(CUMULATIVE.computeIfAbsent(pairs, SignedRank::cumulative), probability);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private static double[] cumulative(int pairs) {
    double[] chances = new double[pairs * (pairs + 1) / 2 + 1];
    chances[0] = 1;
    for (int rank = 1; rank <= pairs; rank++) {
      for (int sum = chances.length - 1; sum >= 0; sum--) {
        chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
      }
    }
    Arrays.parallelPrefix(chances, Double::sum);
    return chances;
  }
}
