package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Band;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import java.util.OptionalDouble;

/**
 * How far a value that should repeat may lie from another.
 *
 * @param resolution the step of the last printed digit, which is no change
 */
public record Leeway(Band band, double resolution) {
  /**
   * Decimal steps are not exact in binary, so a value on the very edge gets a few bits of room.
   * Whole numbers get none.
   */
  boolean covers(double baseline, double value) {
    boolean whole = Numbers.isWhole(baseline) && Numbers.isWhole(value);
    double byBand =
        whole && band.relative() <= Defaults.RESULT_BAND ? band.absolute() : band.around(baseline);
    double allowed = Math.max(byBand, resolution);
    double rounding =
        whole || allowed == 0 ? 0 : 2 * Math.ulp(Math.max(Math.abs(baseline), Math.abs(value)));
    return Math.abs(value - baseline) <= allowed * (1 + 1e-12) + rounding;
  }

  /** The sample that is farthest from a baseline, if it is too far. */
  public OptionalDouble outlier(double baseline, Doubles samples) {
    double least = samples.min();
    double most = samples.max();
    double farthest = most - baseline >= baseline - least ? most : least;
    return covers(baseline, farthest) ? OptionalDouble.empty() : OptionalDouble.of(farthest);
  }
}
