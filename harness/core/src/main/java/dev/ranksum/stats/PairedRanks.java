package dev.ranksum.stats;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/**
 * Compares interleaved pairs. All launches are ranked together, and the ranks within each pair are
 * subtracted. The order within a pair was random, so if nothing changed, each difference is as
 * likely to have either sign, whatever the noise and the drift are. That gives an exact test.
 */
public final class PairedRanks {
  /** Above this, the normal approximation is close enough. */
  private static final int LARGEST_EXACT = 100;

  private static final int BISECTIONS = 12;
  private static final NaturalRanking RANKING = new NaturalRanking();
  private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);

  private PairedRanks() {}

  /**
   * The Hodges-Lehmann shift of the pairs, with the shifts that the test does not reject.
   *
   * @return empty if there are too few pairs for that probability
   */
  public static Optional<Shift> shift(double[] before, double[] after, double probability) {
    if (Math.pow(0.5, after.length) > probability) {
      return Optional.empty();
    }
    double likely = Math.max(probability, Shift.LIKELY);
    return Optional.of(
        new Shift(
            estimate(before, after),
            lowest(before, after, probability),
            -lowest(after, before, probability),
            lowest(before, after, likely),
            -lowest(after, before, likely)));
  }

  /**
   * The chance that the later side ranks this high by luck, if it truly lies so far above the
   * other.
   */
  public static double chance(double[] before, double[] after, double shift) {
    int pairs = after.length;
    double[] all = Arrays.copyOf(before, 2 * pairs);
    for (int i = 0; i < pairs; i++) {
      all[pairs + i] = after[i] - shift;
    }
    double[] ranks = RANKING.rank(all);
    // Doubled, so that the ranks of ties are whole too.
    int[] differences = new int[pairs];
    double sum = 0;
    double squares = 0;
    int against = 0;
    for (int i = 0; i < pairs; i++) {
      differences[i] = (int) (2 * (ranks[pairs + i] - ranks[i]));
      sum += differences[i];
      squares += (double) differences[i] * differences[i];
      against += Math.max(0, -differences[i]);
    }
    if (pairs > LARGEST_EXACT) {
      return squares == 0 ? 1 : NORMAL.cumulativeProbability(-sum / Math.sqrt(squares));
    }
    double[] chances = new double[against + 1];
    chances[0] = 1;
    for (int difference : differences) {
      int size = Math.abs(difference);
      for (int total = against; total >= size; total--) {
        chances[total] += chances[total - size];
      }
    }
    return Math.scalb(Arrays.stream(chances).sum(), -pairs);
  }

  /** Zero is tried first, so that the bound is above zero exactly if the test rejects that. */
  private static double lowest(double[] before, double[] after, double probability) {
    DoubleSummaryStatistics range =
        IntStream.range(0, after.length).mapToDouble(i -> after[i] - before[i]).summaryStatistics();
    double rejected = range.getMin();
    double accepted = range.getMax();
    for (int step = 0; step < BISECTIONS && rejected < accepted; step++) {
      double middle =
          step == 0 && rejected <= 0 && accepted > 0
              ? Double.MIN_NORMAL
              : (rejected + accepted) / 2;
      if (chance(before, after, middle) <= probability) {
        rejected = middle;
      } else {
        accepted = middle;
      }
    }
    return rejected;
  }

  /** The median of the means of every two differences; of very many, just their median. */
  private static double estimate(double[] before, double[] after) {
    int pairs = after.length;
    return Doubles.of(
            IntStream.range(0, pairs)
                .boxed()
                .flatMapToDouble(
                    i ->
                        IntStream.range(i, pairs > LARGEST_EXACT ? i + 1 : pairs)
                            .mapToDouble(j -> (after[i] - before[i] + after[j] - before[j]) / 2)))
        .median();
  }
}
