package dev.ranksum.verdict.rule;

import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What the rules for values that repeat share: every repetition must lie within the band. */
abstract class RepeatingRule implements Rule {
  /** The verdict on samples of which one is too far from the baseline. */
  abstract Verdict beyond(Candidate candidate, Leeway leeway, double change);

  /** What to say of repetitions that differ. */
  Stream<Reason> variation(Candidate candidate, boolean passed) {
    Doubles samples = candidate.samples();
    return passed || samples.allEqual()
        ? Stream.empty()
        : Stream.of(new Reason.Varies(samples.min(), samples.max()));
  }

  @Override
  public Ruling judge(Candidate candidate, Reference reference) {
    Doubles samples = candidate.samples();
    double baseline = reference.value();
    Leeway leeway = new Leeway(candidate.band(), candidate.resolution(reference));
    OptionalDouble outlier = leeway.outlier(baseline, samples);
    if (outlier.isPresent()) {
      return new Ruling(
          beyond(candidate, leeway, outlier.getAsDouble() - baseline),
          outlier.getAsDouble(),
          samples.min(),
          samples.max(),
          variation(candidate, false).toList());
    }
    Ruling passed =
        new Ruling(
            Verdict.PASSED,
            samples.median(),
            samples.min(),
            samples.max(),
            variation(candidate, true).toList());
    if (new Leeway(candidate.band(), reference.line().resolution())
        .outlier(baseline, samples)
        .isPresent()) {
      return passed.as(Verdict.INCONCLUSIVE, new Reason.LostDigits(leeway.resolution()));
    }
    return new Leeway(candidate.band(), 0).outlier(baseline, samples).isPresent()
        ? passed.and(new Reason.LastDigit(leeway.resolution()))
        : passed;
  }

  /**
   * A baseline that lags behind an earlier gain must not hide that the gain is lost. Two values
   * that both lie within its band are neither.
   */
  @Override
  public Optional<Ruling> crossCheck(
      Candidate candidate, Reference stored, Ruling ruling, Reference base) {
    if (ruling.verdict() == Verdict.PASSED
        && (stored.approvedByChange()
            || base.allowance().isPresent()
            || new Leeway(candidate.band(), candidate.resolution(stored))
                .outlier(stored.value(), Doubles.of(base.value()))
                .isEmpty())) {
      return Optional.empty();
    }
    Ruling besideBase = judge(candidate, base);
    return Optional.of(
            besideBase.as(besideBase.verdict(), new Reason.WorseThanBase(stored.value())))
        .filter(worse -> worse.verdict().isRed());
  }
}
