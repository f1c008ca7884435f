package dev.ranksum.verdict;

import dev.ranksum.model.Doubles;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.distribution.TDistribution;

/** How far one set of values lies above another, with the standard error of that estimate. */
record Shift(double estimate, double error, double degreesOfFreedom) {
  /** Turns a median absolute deviation into the standard deviation that normal data would have. */
  private static final double MAD_TO_DEVIATION = 1.4826;

  /**
   * The Hodges-Lehmann shift between two runs. Whole runs drift apart about as much as single
   * launches within one do, so that spread is added for each side.
   */
  static Shift between(Doubles before, Doubles after) {
    double estimate =
        Doubles.of(after.stream().flatMap(value -> before.stream().map(other -> value - other)))
            .median();
    double middleBefore = before.median();
    double middleAfter = after.median();
    double spread =
        MAD_TO_DEVIATION
            * Doubles.of(
                    DoubleStream.concat(
                        before.stream().map(value -> Math.abs(value - middleBefore)),
                        after.stream().map(value -> Math.abs(value - middleAfter))))
                .median();
    return new Shift(
        estimate,
        spread * Math.sqrt(2 + 1.0 / before.size() + 1.0 / after.size()),
        before.size() + after.size() - 2);
  }

  /**
   * The distance from the estimate that the truth passes on one side with the given probability.
   */
  double margin(double probability) {
    return error
        * new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(1 - probability);
  }
}
