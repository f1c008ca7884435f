package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.Band;
import dev.ranksum.model.Better;
import dev.ranksum.model.Doubles;
import dev.ranksum.model.StoredMetric;
import dev.ranksum.model.Verdict;
import java.util.function.DoubleUnaryOperator;

/** Judges a timed metric by an interval of its change. */
final class TimedRule {
  static final int FEWEST_SAMPLES = 3;

  private TimedRule() {}

  static Ruling judge(
      Better better,
      StoredMetric stored,
      Doubles samples,
      Band band,
      double resolution,
      double falseAlarmRate) {
    double baseline = requireNonNull(stored.value());
    double current = samples.median();
    double allowed = band.around(baseline);
    Doubles before = stored.samples();
    if (DirectRule.isWithin(baseline, current, new Band(0, 0), resolution)) {
      return Math.abs(current - baseline) <= 2 * allowed * (1 + 1e-9)
          ? Ruling.without(Verdict.PASSED, current, null)
          : Ruling.without(
              Verdict.INCONCLUSIVE,
              current,
              "the difference is one step of the last printed digit; print more digits");
    }
    if (Math.min(before.size(), samples.size()) < FEWEST_SAMPLES) {
      return Ruling.without(
          Verdict.INCONCLUSIVE,
          current,
          "a timing needs at least " + FEWEST_SAMPLES + " repetitions on each side");
    }
    boolean ratios = before.min() > 0 && samples.min() > 0;
    DoubleUnaryOperator scale = ratios ? Math::log : value -> value;
    DoubleUnaryOperator shifted = shift -> ratios ? baseline * Math.exp(shift) : baseline + shift;
    Shift shift =
        Shift.between(
            Doubles.of(before.stream().map(scale)), Doubles.of(samples.stream().map(scale)));
    double margin = shift.margin(falseAlarmRate);
    double least = Math.min(current, shifted.applyAsDouble(shift.estimate() - margin));
    double most = Math.max(current, shifted.applyAsDouble(shift.estimate() + margin));
    double worse = (current - baseline) * better.worseSign();
    boolean certain = least > baseline || most < baseline;
    double likelyWorst =
        (shifted.applyAsDouble(shift.estimate() + better.worseSign() * shift.margin(0.05))
                - baseline)
            * better.worseSign();
    Verdict verdict;
    if (Math.abs(worse) > allowed && certain) {
      verdict = worse > 0 ? Verdict.REGRESSED : Verdict.IMPROVED;
    } else {
      verdict =
          worse <= allowed && likelyWorst <= 2 * allowed ? Verdict.PASSED : Verdict.INCONCLUSIVE;
    }
    return new Ruling(
        verdict,
        current,
        least,
        most,
        verdict == Verdict.INCONCLUSIVE ? "too noisy to tell" : null);
  }
}
