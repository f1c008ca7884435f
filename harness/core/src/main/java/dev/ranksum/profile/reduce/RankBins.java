package dev.ranksum.profile.reduce;

import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.stats.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Builds a {@link RankSpread} from one value a rank, in any order. A tie goes to the lower rank.
 * Bins double in width whenever the ranks outgrow them.
 */
final class RankBins {
  private static final int HIGHEST_KEPT = 5;

  private double[] sums = new double[4];
  private int shift;
  private final int[] highestRanks = new int[HIGHEST_KEPT];
  private final double[] highest = new double[HIGHEST_KEPT];
  private int kept;
  private int lowestRank;
  private double lowest = Double.POSITIVE_INFINITY;

  void add(int rank, double value) {
    makeRoom(rank);
    sums[rank >> shift] += value;

    if (value < lowest || (value == lowest && rank < lowestRank)) {
      lowest = value;
      lowestRank = rank;
    }
    if (kept < HIGHEST_KEPT || outranks(rank, value, kept - 1)) {
      int place = Math.min(kept, HIGHEST_KEPT - 1);
      kept = place + 1;
      for (; place > 0 && outranks(rank, value, place - 1); place--) {
        highest[place] = highest[place - 1];
        highestRanks[place] = highestRanks[place - 1];
      }
      highest[place] = value;
      highestRanks[place] = rank;
    }
  }

  private boolean outranks(int rank, double value, int place) {
    return value > highest[place] || (value == highest[place] && rank < highestRanks[place]);
  }

  /**
   * The spread over {@code count} ranks, of which those with no value have zero.
   *
   * @param firstMissing the lowest rank with no value; {@code count} if each has one
   */
  RankSpread spread(int count, int firstMissing) {
    makeRoom(count - 1);
    int width = 1 << shift;
    Doubles means =
        Doubles.of(
            IntStream.range(0, RankSpread.binCount(count, width))
                .mapToDouble(bin -> sums[bin] / Math.min(width, count - bin * width)));
    boolean hasGap = firstMissing < count;
    if (width == 1 || (!hasGap && lowest == highest[0])) {
      return new RankSpread(count, width, width == 1 ? means : Doubles.of(lowest), List.of());
    }
    List<RankSpread.RankValue> outliers = new ArrayList<>();
    for (int i = 0; i < kept; i++) {
      outliers.add(new RankSpread.RankValue(highestRanks[i], highest[i]));
    }
    outliers.add(
        hasGap && lowest > 0
            ? new RankSpread.RankValue(firstMissing, 0)
            : new RankSpread.RankValue(lowestRank, lowest));
    return new RankSpread(count, width, means, outliers.stream().distinct().toList());
  }

  private void makeRoom(int rank) {
    while (rank >> shift >= sums.length) {
      if (sums.length < RankSpread.MOST_BINS) {
        sums = Arrays.copyOf(sums, 2 * sums.length);
      } else {
        for (int bin = 0; bin < sums.length; bin++) {
          sums[bin] = 2 * bin < sums.length ? sums[2 * bin] + sums[2 * bin + 1] : 0;
        }
        shift++;
      }
    }
  }
}
