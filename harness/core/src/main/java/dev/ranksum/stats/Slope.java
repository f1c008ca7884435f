package dev.ranksum.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.correlation.KendallsCorrelation;

/** A steady rise or fall in a noisy series, by the ends of its line. */
public record Slope(double first, double last) {
  /** In deviations of Kendall's tau. Seven values in a row that all rise reach it. */
  private static final double SIGNIFICANT = 3;

  /** Levels fit any series well, so a line that misses by this much more is still the better. */
  private static final double LEEWAY = 1.25;

  /**
   * The Theil-Sen line, if the Mann-Kendall test finds a trend, and steps do not describe it
   * better.
   *
   * @param changePoints where the series' levels would start
   */
  public static Optional<Slope> in(double[] values, List<Integer> changePoints) {
    int count = values.length;
    double tau =
        new KendallsCorrelation()
            .correlation(IntStream.range(0, count).asDoubleStream().toArray(), values);
    if (!(Math.abs(tau)
        >= SIGNIFICANT * Math.sqrt((4.0 * count + 10) / (9.0 * count * (count - 1))))) {
      return Optional.empty();
    }
    double perRun =
        Doubles.of(
                IntStream.range(0, count)
                    .boxed()
                    .flatMapToDouble(
                        i ->
                            IntStream.range(0, i)
                                .mapToDouble(j -> (values[i] - values[j]) / (i - j))))
            .median();
    double[] level = IntStream.range(0, count).mapToDouble(i -> values[i] - perRun * i).toArray();
    double first = Doubles.of(level).median();
    return misfit(level, List.of()) <= LEEWAY * misfit(values, changePoints)
        ? Optional.of(new Slope(first, first + perRun * (count - 1)))
        : Optional.empty();
  }

  /** The distances of the values from the medians of their levels. */
  private static double misfit(double[] values, List<Integer> changePoints) {
    double sum = 0;
    int from = 0;
    for (int to : Stream.concat(changePoints.stream(), Stream.of(values.length)).toList()) {
      Doubles level = Doubles.of(Arrays.copyOfRange(values, from, to));
      double median = level.median();
      sum += level.stream().map(value -> Math.abs(value - median)).sum();
      from = to;
    }
    return sum;
  }
}
