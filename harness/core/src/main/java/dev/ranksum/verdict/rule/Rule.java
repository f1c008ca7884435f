package dev.ranksum.verdict.rule;

import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.Reason;
import java.util.Optional;

/** How the metrics of one kind are judged. */
public interface Rule {
  static Rule of(Kind kind, Role role, Counting counting) {
    return switch (kind) {
      case TIMED -> new TimedRule();
      case EXACT ->
          role == Role.PREDICTION
              ? new PredictionRule(counting.usualBand())
              : counting.jitters() ? new NearlyExactRule(counting.usualBand()) : new ExactRule();
      case RESULT -> role == Role.FIELD ? new FieldRule() : new ResultRule();
    };
  }

  /** The share of its baseline that a metric may move by, where no tolerance says. */
  double usualBand();

  /** What to know before approving a metric that has no baseline. */
  Optional<Reason> caveat(Candidate candidate);

  /** Judges a metric against a reference that measured the same thing. */
  Ruling judge(Candidate candidate, Reference reference);

  /** Whether a ruling by the first reference leaves anything for a second to say. */
  default boolean wantsSecondOpinion(Ruling ruling) {
    return !ruling.verdict().isRed();
  }

  /**
   * Holds a metric to its second reference: the stored baseline if the first was the base, and the
   * reverse.
   *
   * @return empty if that changes nothing
   */
  Optional<Ruling> crossCheck(
      Candidate candidate, Reference first, Ruling ruling, Reference second);
}
