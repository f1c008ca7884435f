package dev.ranksum.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * Finds where a series changes its level. A noisy one is cut where two levels fit it best, the cut
 * is tested by ranks, and each side is then searched again.
 */
public final class ChangePoints {
  private static final int SHORTEST_LEVEL = 3;

  /**
   * In deviations of the rank sum. Noise alone reaches it at some cut in fewer than 1 of 100
   * series.
   */
  private static final double SIGNIFICANT = 3.5;

  /**
   * Few runs never reach that. Sides that do not overlap count if they are one of more splits than
   * this.
   */
  private static final double RARE_SPLIT = 1200;

  /** Or if the gap between the sides is this many times their ranges together. */
  private static final double PLAIN_GAP = 2;

  private ChangePoints() {}

  /**
   * In a series without noise, the positions of all steps that matter.
   *
   * @param tolerance the change that does not matter at a level
   */
  public static List<Integer> inExact(double[] values, DoubleUnaryOperator tolerance) {
    return IntStream.range(1, values.length)
        .filter(i -> Math.abs(values[i] - values[i - 1]) > tolerance.applyAsDouble(values[i - 1]))
        .boxed()
        .toList();
  }

  /**
   * The positions at which a level starts that is at least half the tolerance from the one before.
   */
  public static List<Integer> inNoise(double[] values, DoubleUnaryOperator tolerance) {
    if (values.length < 2 * SHORTEST_LEVEL) {
      return List.of();
    }
    int count = values.length;
    int cut = bestCut(values);
    double rankSum = Arrays.stream(new NaturalRanking().rank(values), 0, cut).sum();
    double strength =
        Math.abs(rankSum - cut * (count + 1) / 2.0)
            / Math.sqrt(cut * (count - cut) * (count + 1.0) / 12);
    double[] earlier = Arrays.copyOfRange(values, 0, cut);
    double[] later = Arrays.copyOfRange(values, cut, count);
    Doubles before = Doubles.of(earlier);
    Doubles after = Doubles.of(later);
    double gap = Math.max(after.min() - before.max(), before.min() - after.max());
    boolean plain =
        gap > 0
            && (CombinatoricsUtils.binomialCoefficientDouble(count, cut) > RARE_SPLIT
                || gap > PLAIN_GAP * (before.max() - before.min() + after.max() - after.min()));
    if ((strength < SIGNIFICANT && !plain)
        || Math.abs(after.median() - before.median())
            <= tolerance.applyAsDouble(before.median()) / 2) {
      return List.of();
    }

    return Stream.of(
            inNoise(earlier, tolerance).stream(),
            Stream.of(cut),
            inNoise(later, tolerance).stream().map(start -> start + cut))
        .flatMap(starts -> starts)
        .toList();
  }

  /**
   * By least squares, on medians of three, so that one disturbed run does not draw the cut to
   * itself.
   */
  private static int bestCut(double[] values) {
    int count = values.length;
    double[] sums = new double[count + 1];
    for (int i = 0; i < count; i++) {
      int first = Math.max(0, Math.min(count - 3, i - 1));
      double low = Math.min(values[first], values[first + 1]);
      double high = Math.max(values[first], values[first + 1]);
      sums[i + 1] = sums[i] + Math.max(low, Math.min(high, values[first + 2]));
    }
    return IntStream.rangeClosed(SHORTEST_LEVEL, count - SHORTEST_LEVEL)
        .boxed()
        .max(
            Comparator.comparingDouble(
                left ->
                    Math.abs(sums[left] - sums[count] * left / count)
                        / Math.sqrt(left * (count - left))))
        .orElseThrow();
  }
}
