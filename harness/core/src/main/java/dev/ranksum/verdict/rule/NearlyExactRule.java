package dev.ranksum.verdict.rule;

import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;

/**
 * Judges a count that jitters. One launch is enough to pass. What has moved is counted a second
 * time, and stands only if the two counts agree far better than they differ from the baseline.
 */
final class NearlyExactRule extends RepeatingRule {
  /** Counts repeat if they lie within this share of their band. */
  private static final double JITTER = 0.5;

  /** Counts that do not repeat show a change that is this many times their spread. */
  private static final double BEYOND_DOUBT = 10;

  NearlyExactRule(double usualBand) {
    super(usualBand);
  }

  @Override
  Verdict beyond(Candidate candidate, Leeway leeway, double change) {
    return change > 0 ? Verdict.REGRESSED : Verdict.IMPROVED;
  }

  @Override
  public Ruling judge(Candidate candidate, Reference reference) {
    Ruling ruling = super.judge(candidate, reference);
    Doubles samples = candidate.samples();
    double spread = samples.max() - samples.min();
    double baseline = reference.value();
    if (spread <= JITTER * Math.max(candidate.band().around(baseline), usualBand() * baseline)) {
      return new Ruling(ruling.verdict(), ruling.current(), ruling.least(), ruling.most());
    }
    boolean proven =
        samples.min() - baseline > BEYOND_DOUBT * spread || samples.min() > 2 * baseline;
    return ruling.verdict() == Verdict.PASSED
        ? ruling
        : ruling.as(
            proven ? ruling.verdict() : Verdict.INCONCLUSIVE,
            new Reason.WorkVaries(spread / Math.max(1, samples.min())));
  }
}
