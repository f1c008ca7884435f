package dev.ranksum.verdict.rule;

import dev.ranksum.model.result.Verdict;

/** Judges counts and simulated times. A count that starts to vary has regressed. */
final class ExactRule extends RepeatingRule {
  ExactRule() {
    super(0);
  }

  @Override
  Verdict beyond(Candidate candidate, Leeway leeway, double change) {
    boolean worse = change * candidate.definition().better().worseSign() > 0;
    boolean steady = leeway.covers(candidate.samples().min(), candidate.samples().max());
    return worse || !steady ? Verdict.REGRESSED : Verdict.IMPROVED;
  }
}
