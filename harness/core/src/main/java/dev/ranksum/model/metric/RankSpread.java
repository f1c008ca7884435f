package dev.ranksum.model.metric;

import dev.ranksum.stats.Doubles;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a metric is spread over the ranks, in bounded space: neighbouring ranks share a bin, and the
 * extremes are kept by name.
 *
 * @param count how many ranks there are, from rank 0 to the last that has a value
 * @param width how many ranks share a bin
 * @param bins the mean of each bin; a single value stands for all bins
 * @param outliers the ranks with the highest values, highest first, and the one with the lowest;
 *     empty where each rank has its own bin
 */
public record RankSpread(int count, int width, Doubles bins, List<RankValue> outliers) {
  public static final int MOST_BINS = 256;

  public record RankValue(int rank, double value) {}

  public RankSpread(int count, int width, Doubles bins, @Nullable List<RankValue> outliers) {
    if (!fits(count, width, bins.size())) {
      throw new IllegalArgumentException(bins.size() + " bins for " + count + " ranks");
    }
    this.count = count;
    this.width = width;
    this.bins = bins.allEqual() ? Doubles.of(bins.get(0)) : bins;
    this.outliers = outliers == null ? List.of() : List.copyOf(outliers);
  }

  /** Whether so many bins of a width hold a number of ranks. */
  public static boolean fits(int count, int width, int bins) {
    return count >= 1 && width >= 1 && (bins == 1 || bins == binCount(count, width));
  }

  public static int binCount(int count, int width) {
    return (count - 1) / width + 1;
  }

  public int binCount() {
    return binCount(count, width);
  }

  public double bin(int index) {
    return bins.get(bins.size() == 1 ? 0 : index);
  }

  public int ranksIn(int bin) {
    return Math.min(width, count - bin * width);
  }

  /** The rank's own value where it is known, else the mean of its bin. */
  public double at(int rank) {
    return outliers.stream()
        .filter(outlier -> outlier.rank() == rank)
        .mapToDouble(RankValue::value)
        .findFirst()
        .orElse(bin(rank / width));
  }

  public double mean() {
    return IntStream.range(0, binCount()).mapToDouble(bin -> bin(bin) * ranksIn(bin)).sum() / count;
  }

  public RankValue highest() {
    return known().max(Comparator.comparingDouble(RankValue::value)).orElseThrow();
  }

  public RankValue lowest() {
    return known().min(Comparator.comparingDouble(RankValue::value)).orElseThrow();
  }

  private Stream<RankValue> known() {
    return outliers.isEmpty()
        ? IntStream.range(0, binCount()).mapToObj(bin -> new RankValue(bin * width, bin(bin)))
        : outliers.stream();
  }
}
