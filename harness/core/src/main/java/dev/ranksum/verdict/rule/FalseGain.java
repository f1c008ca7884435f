package dev.ranksum.verdict.rule;

import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;

/** Refuses an improvement that is more likely a fault. */
public final class FalseGain {
  private static final double MORE_UNFOLLOWED = 1.02;

  private FalseGain() {}

  /** Waits that a critical path does not see would pass for a gain. */
  private static double unfollowedIn(Metric metric) {
    CriticalPath path = metric.breakdown().path();
    return path == null ? 0 : path.spentOn(PathShare.Use.UNFOLLOWED);
  }

  public static Ruling doubt(Candidate candidate, Reference reference, Ruling ruling) {
    if (ruling.verdict() != Verdict.IMPROVED || reference.allowance().isPresent()) {
      return ruling;
    }
    Definition pinned = candidate.definition();
    Measure declared = candidate.metric().measure();
    if (declared.kind() != Kind.RESULT && declared.better() != pinned.better()) {
      return ruling.as(Verdict.REGRESSED, new Reason.TurnedAround(declared.better()));
    }
    if (unfollowedIn(candidate.metric()) > MORE_UNFOLLOWED * unfollowedIn(reference.metric())) {
      return ruling.as(Verdict.PASSED, new Reason.LessIsFollowed());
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
