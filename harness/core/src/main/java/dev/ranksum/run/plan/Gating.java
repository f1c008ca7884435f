package dev.ranksum.run.plan;

import dev.ranksum.explain.review.GateStory;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.review.Review;
import dev.ranksum.text.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What turns a run red. */
public record Gating(Set<Kind> kinds, Set<FailOn> failOn) {
  /** The subject of a problem with what a change did to the gates. */
  public static final String GATES = "gates";

  public static final Gating USUAL = new Gating(EnumSet.allOf(Kind.class), Set.of());

  /**
   * What is green unless {@code --fail-on} names it: a case that went unjudged, or whose baseline
   * lags behind, and a gate that is weaker than on the base.
   */
  public enum FailOn {
    NEW,
    SKIPPED,
    INCONCLUSIVE,
    IMPROVED,
    WEAKENED;

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  /** Why a case that may not be red still keeps the run from passing, if it does. */
  public Optional<Problem> objection(CaseResult result) {
    return named(result)
        .or(
            () ->
                Optional.of(Problem.unjudgedGate(result.id()))
                    .filter(one -> result.hasUnjudgedGate()));
  }

  private Optional<Problem> named(CaseResult result) {
    return failOn.stream()
        .sorted()
        .filter(
            what ->
                switch (what) {
                  case SKIPPED -> result.couldNotRun();
                  case NEW -> has(result, Verdict.NEW) || !result.execution().borrowed().isEmpty();
                  case IMPROVED -> has(result, Verdict.IMPROVED);
                  case INCONCLUSIVE -> has(result, Verdict.INCONCLUSIVE);
                  case WEAKENED -> false;
                })
        .findFirst()
        .map(
            what ->
                Problem.ofCase(
                    ExitCode.FAIL_ON, result.id(), "--fail-on " + what + ": " + result.message()));
  }

  public List<Problem> objections(List<CaseResult> results) {
    return results.stream().flatMap(result -> objection(result).stream()).toList();
  }

  /** Why {@code --fail-on} does not accept what a change did to the gates, if it does not. */
  public Optional<Problem> objection(Review review) {
    if (!failOn.contains(FailOn.WEAKENED)) {
      return Optional.empty();
    }
    if (review.base().isEmpty()) {
      return Optional.of(
          new Problem(
              ExitCode.OK,
              GATES,
              "--fail-on weakened has no effect without --against, which names the revision whose gates to compare with."));
    }
    return Optional.of(review.weakened())
        .filter(changes -> !changes.isEmpty())
        .map(Gating::weakened);
  }

  /** What {@code --fail-on weakened} says of some changes. */
  public static Problem weakened(List<GateChange> changes) {
    return new Problem(
        ExitCode.FAIL_ON, GATES, "--fail-on weakened: " + GateStory.inBrief(changes));
  }

  private static boolean has(CaseResult result, Verdict verdict) {
    return result.metrics().stream()
        .anyMatch(metric -> metric.gated() && metric.verdict() == verdict);
  }
}
