package dev.ranksum.verdict.rule;

import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;

/** Refuses an improvement that is more likely a fault. */
public final class FalseGain {
  private FalseGain() {}

  public static Ruling doubt(Candidate candidate, Reference reference, Ruling ruling) {
    if (ruling.verdict() != Verdict.IMPROVED || reference.allowance().isPresent()) {
      return ruling;
    }
    Definition pinned = candidate.definition();
    Measure declared = candidate.metric().measure();
    if (declared.kind() != Kind.RESULT && declared.better() != pinned.better()) {
      return ruling.as(Verdict.REGRESSED, new Reason.TurnedAround(declared.better()));
    }
    double least = candidate.samples().min();
    // In a profile that lists every call, a time of zero is a region that no longer runs.
    boolean noTime =
        least == 0
            && !candidate.complete()
            && !pinned.varies()
            && (pinned.kind() == Kind.TIMED || pinned.isInSeconds());
    return pinned.better() == Better.LOWER && (least < 0 || noTime)
        ? ruling.as(Verdict.REGRESSED, new Reason.Impossible(least))
        : ruling;
  }
}
