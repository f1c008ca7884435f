package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import java.util.OptionalDouble;

/**
 * How far a value that should repeat may lie from another.
 *
 * @param digits how both are printed. A move within the band can carry a value over the edge at
 *     which its last digit rounds the other way
 */
public record Leeway(Band band, Digits digits) {
  /**
   * A move as wide as the band changes the last digit with a chance of the band over that digit's
   * step. Up to this chance, a step is taken for a change.
   */
  private static final double UNLIKELY = 0.01;

  /** A sum of printed numbers is not exact in binary. This share of a step is no printed move. */
  private static final double BINARY_NOISE = 1e-6;

  /**
   * Decimal steps are not exact in binary, so a value on the very edge gets a few bits of room.
   * Whole numbers get none.
   */
  boolean covers(double baseline, double value) {
    boolean whole = Numbers.isWhole(baseline) && Numbers.isWhole(value);
    double byBand =
        whole && band.relative() <= Defaults.RESULT_BAND ? band.absolute() : band.around(baseline);
    double move = Math.abs(value - baseline);
    if (move <= byBand) {
      return true;
    }
    double largest = Math.max(Math.abs(baseline), Math.abs(value));
    double step = digits.stepAt(largest);
    double room = whole ? 0 : 2 * Math.ulp(largest);
    boolean plausible = byBand > UNLIKELY * Math.min(step, move) * (1 + 1e-3);
    double allowed = Math.max(byBand, plausible ? step : 0);
    return allowed == 0
        ? move <= Math.min(room, BINARY_NOISE * step)
        : move <= allowed * (1 + 1e-12) + room;
  }

  /** The same, with no step of the last digit. */
  public Leeway bandAlone() {
    return new Leeway(band, Digits.NONE);
  }

  /** The sample that is farthest from a baseline, if it is too far. */
  public OptionalDouble outlier(double baseline, Doubles samples) {
    double least = samples.min();
    double most = samples.max();
    double farthest = most - baseline >= baseline - least ? most : least;
    return covers(baseline, farthest) ? OptionalDouble.empty() : OptionalDouble.of(farthest);
  }
}
