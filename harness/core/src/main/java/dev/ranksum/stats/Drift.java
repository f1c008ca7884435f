package dev.ranksum.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/**
 * Compares a run with runs that were made at other times. Whole runs drift apart, which no test on
 * one run's samples can see.
 */
public final class Drift {
  /** On a shared machine, launches and whole runs both typically differ by this much. */
  private static final double TYPICAL_SPREAD = 0.05;

  /** However wide a run's own spread is, its drift is taken as at least this share of it. */
  private static final double LEAST_SHARE = 0.5;

  /** No drift that is only assumed explains more than this factor. */
  private static final double LARGEST_ASSUMED = Math.log(2.5);

  /** The assumed drift counts as this many runs beside those that were seen. */
  private static final double ASSUMED_RUNS = 2;

  /** Nine in ten normal values lie within this many deviations. */
  private static final double NINE_IN_TEN = 1.6448536269514722;

  /**
   * The variance of the Hodges-Lehmann shift, over that of a difference of means, for normal data.
   */
  private static final double INEFFICIENCY = Math.PI / 3;

  /** Bounds the work for a baseline with many samples. */
  private static final int MOST_VALUES = 100;

  private static final Map<List<Double>, Double> QUANTILES = new ConcurrentHashMap<>();

  private Drift() {}

  /**
   * The Hodges-Lehmann shift, with an interval that allows for drift.
   *
   * @param logarithms whether the values are logarithms, so that a spread is a share
   */
  public static Shift shift(
      List<double[]> runs, double[] after, boolean logarithms, double probability) {
    double[] before =
        runs.size() == 1 ? runs.get(0) : runs.stream().flatMapToDouble(Arrays::stream).toArray();
    double spread = spread(runs, after);
    double assumed =
        logarithms
            ? Math.max(spread * TYPICAL_SPREAD, square(LEAST_SHARE * spread))
            : square(spread);
    double drift =
        (ASSUMED_RUNS * assumed + squaredDeviations(runs)) / (ASSUMED_RUNS + runs.size() - 1);
    double within = INEFFICIENCY * square(spread) * (1.0 / before.length + 1.0 / after.length);
    int freedom = before.length + after.length - runs.size() - 1;
    // Drift that was seen rests on few runs, and so has the tails of few degrees of freedom.
    double seen = runs.size() == 1 || drift == 0 ? 0 : Math.max(0, 1 - assumed / drift);
    int driftFreedom =
        seen == 0
            ? freedom
            : (int) Math.min(freedom, (ASSUMED_RUNS + runs.size() - 1) / square(seen));
    double margin =
        quantile(driftFreedom, probability) * Math.sqrt(within + drift * (1 + 1.0 / runs.size()));
    if (logarithms && seen == 0) {
      margin =
          Math.min(
              margin,
              Math.max(LARGEST_ASSUMED, quantile(freedom, probability) * Math.sqrt(within)));
    }
    double likely = quantile(freedom, Shift.LIKELY) * Math.sqrt(within);
    double estimate = hodgesLehmann(thinned(before), thinned(after));
    return new Shift(
        estimate, estimate - margin, estimate + margin, estimate - likely, estimate + likely);
  }

  public static double hodgesLehmann(double[] before, double[] after) {
    double[] differences = new double[before.length * after.length];
    for (int i = 0; i < differences.length; i++) {
      differences[i] = after[i / before.length] - before[i % before.length];
    }
    return median(differences);
  }

  /**
   * The spread of launches around their run's median. It is taken from the tails, since a run with
   * two levels is the kind that drifts.
   */
  public static double spread(List<double[]> runs, double[] after) {
    double[] deviations =
        new double[after.length + runs.stream().mapToInt(run -> run.length).sum()];
    int next = 0;
    for (int i = 0; i <= runs.size(); i++) {
      double[] run = i < runs.size() ? runs.get(i) : after;
      double middle = median(run);
      for (double value : run) {
        deviations[next++] = Math.abs(value - middle);
      }
    }
    return new Percentile()
            .withEstimationType(Percentile.EstimationType.R_7)
            .evaluate(deviations, 90)
        / NINE_IN_TEN;
  }

  /** The value that Student's t exceeds with a probability. Many metrics ask for the same. */
  public static double quantile(int freedom, double probability) {
    return QUANTILES.computeIfAbsent(
        List.of((double) freedom, probability),
        unused -> -new TDistribution(null, freedom).inverseCumulativeProbability(probability));
  }

  private static double squaredDeviations(List<double[]> runs) {
    if (runs.size() == 1) {
      return 0;
    }
    double[] medians = runs.stream().mapToDouble(run -> median(run)).toArray();
    double mean = Arrays.stream(medians).average().orElseThrow();
    return Arrays.stream(medians).map(median -> square(median - mean)).sum();
  }

  private static double median(double[] values) {
    return new Median().evaluate(values);
  }

  private static double[] thinned(double[] values) {
    if (values.length <= MOST_VALUES) {
      return values;
    }
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return IntStream.range(0, MOST_VALUES)
        .mapToDouble(i -> sorted[(int) ((i + 0.5) * sorted.length / MOST_VALUES)])
        .toArray();
  }

  private static double square(double value) {
    return value * value;
  }
}
