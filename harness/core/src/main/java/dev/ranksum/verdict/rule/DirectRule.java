package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import java.util.stream.IntStream;

/**
 * Judges what should repeat: exact metrics and results. Every repetition must lie within the band.
 */
public final class DirectRule {
  private DirectRule() {}

  public static Ruling judge(
      Definition definition, double baseline, Doubles samples, Band band, double resolution) {
    double least = samples.min();
    double most = samples.max();
    double farthest = most - baseline >= baseline - least ? most : least;
    if (isWithin(baseline, farthest, band, resolution)) {
      return new Ruling(Verdict.PASSED, samples.median(), least, most, null);
    }
    String varies =
        samples.allEqual()
            ? null
            : "it varies between repetitions, from "
                + Numbers.exact(least)
                + " to "
                + Numbers.exact(most);
    if (definition.kind() == Kind.RESULT) {
      return new Ruling(Verdict.CHANGED, farthest, least, most, varies);
    }
    boolean worse = (farthest - baseline) * definition.better().worseSign() > 0;
    boolean steady = isWithin(least, most, band, resolution);
    return new Ruling(
        worse || !steady ? Verdict.REGRESSED : Verdict.IMPROVED, farthest, least, most, varies);
  }

  /** The largest result of all ranks says nothing of the others. */
  static Ruling judgeEachRank(
      Ruling overall, RankSpread before, RankSpread now, Band band, double resolution) {
    return IntStream.range(0, before.count() == now.count() ? now.binCount() : 0)
        .filter(bin -> !isWithin(before.bin(bin), now.bin(bin), band, resolution))
        .mapToObj(
            bin ->
                Ruling.without(
                    Verdict.CHANGED,
                    overall.current(),
                    (now.width() == 1 ? "on rank " : "around rank ")
                        + bin * now.width()
                        + " it went from "
                        + Numbers.exact(before.bin(bin))
                        + " to "
                        + Numbers.exact(now.bin(bin))))
        .findFirst()
        .orElse(overall);
  }

  /**
   * Decimal steps are not exact in binary, so a value on the very edge gets a few bits of room.
   * Whole numbers get none.
   */
  static boolean isWithin(double baseline, double value, Band band, double resolution) {
    boolean whole = Numbers.isWhole(baseline) && Numbers.isWhole(value);
    double byBand =
        whole && band.relative() == Defaults.RESULT_BAND ? band.absolute() : band.around(baseline);
    double allowed = Math.max(byBand, resolution);
    double rounding =
        whole || allowed == 0 ? 0 : 2 * Math.ulp(Math.max(Math.abs(baseline), Math.abs(value)));
    return Math.abs(value - baseline) <= allowed * (1 + 1e-12) + rounding;
  }
}
