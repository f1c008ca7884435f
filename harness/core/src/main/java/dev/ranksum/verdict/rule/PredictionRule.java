package dev.ranksum.verdict.rule;

import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.growth.Law;
import dev.ranksum.stats.growth.LawFinder;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Judges a predicted count. A target magnifies any doubt about the law, so a change stands only if
 * every law that fits shows it, and a pass only if none shows a rise.
 */
final class PredictionRule extends RepeatingRule {
  /** What a change adds is fitted from this share of the largest count on. */
  private static final double LEAST_ADDED = 5 * LawFinder.JITTER;

  /** What a suspect adds is known to within this factor. */
  private static final double ROUGH = 2;

  PredictionRule(double usualBand) {
    super(usualBand);
  }

  @Override
  Verdict beyond(Candidate candidate, Leeway leeway, double change) {
    return change > 0 ? Verdict.REGRESSED : Verdict.IMPROVED;
  }

  @Override
  public Ruling judge(Candidate candidate, Reference reference) {
    Ruling ruling = super.judge(candidate, reference);
    Forecast now = candidate.metric().breakdown().growth();
    Forecast before = reference.metric().breakdown().growth();
    if (now == null || before == null) {
      return ruling;
    }
    if (!now.axes().equals(before.axes())) {
      return ruling.as(Verdict.CHANGED, new Reason.OtherAxes(before.axes()));
    }
    double band = candidate.band().around(reference.value());
    if (least(now, before) > reference.value() + band) {
      return ruling;
    }
    Optional<Law> added = added(now, before).filter(law -> law.low() > band);
    if (added.isPresent()) {
      double sum = Math.rint(reference.value() + added.get().value());
      return new Ruling(Verdict.REGRESSED, sum, sum, sum)
          .and(new Reason.AddsGrowth(added.get().lead()));
    }
    if (!now.hasShapeOf(before)
        && ruling.current() + now.suspected()
            > reference.value() + band + ROUGH * before.suspected()) {
      return ruling.as(Verdict.INCONCLUSIVE, new Reason.LawInDoubt());
    }
    return ruling.verdict() == Verdict.PASSED || least(before, now) > ruling.current() + band
        ? ruling
        : ruling.as(Verdict.PASSED, new Reason.LawInDoubt());
  }

  /**
   * Where the counts have kept their shape, another law may be the work of their jitter. A law that
   * is not firm may be what the other side suspects.
   */
  private static double least(Forecast one, Forecast other) {
    return one.hasShapeOf(other)
        ? one.firm()
        : Math.max(one.firm(), one.low() - ROUGH * other.suspected());
  }

  /** What is irregular on both sides cancels in their difference, which can so show a law. */
  private static Optional<Law> added(Forecast now, Forecast before) {
    if (!now.sizes().equals(before.sizes())) {
      return Optional.empty();
    }
    Doubles added =
        Doubles.of(
            IntStream.range(0, now.sizes().size())
                .mapToDouble(size -> now.counts().get(size) - before.counts().get(size)));
    int last = added.size() - 1;
    return added.get(last) > LEAST_ADDED * before.counts().get(last)
        ? new LawFinder(now.sizes(), now.target()).find(added)
        : Optional.empty();
  }
}
