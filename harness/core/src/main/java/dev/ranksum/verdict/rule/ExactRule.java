package dev.ranksum.verdict.rule;

import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import java.util.Optional;

/** Judges counts and simulated times. A count that starts to vary has regressed. */
final class ExactRule extends RepeatingRule {
  @Override
  public double usualBand() {
    return 0;
  }

  @Override
  public Optional<Reason> caveat(Candidate candidate) {
    return Optional.empty();
  }

  @Override
  Verdict beyond(Candidate candidate, Leeway leeway, double change) {
    boolean worse = change * candidate.definition().better().worseSign() > 0;
    boolean steady = leeway.covers(candidate.samples().min(), candidate.samples().max());
    return worse || !steady ? Verdict.REGRESSED : Verdict.IMPROVED;
  }
}
