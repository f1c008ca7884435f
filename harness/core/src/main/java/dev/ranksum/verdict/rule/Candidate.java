package dev.ranksum.verdict.rule;

import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.stats.Doubles;
import java.util.Optional;

/**
 * A measured metric, and how strictly it is to be judged.
 *
 * @param definition what it is judged as, which its baseline may pin
 * @param everyDigit whether a step of the last printed digit is a change too
 * @param run present for a region that is judged by what it costs the run
 * @param complete whether its source lists every call
 */
public record Candidate(
    Metric metric,
    Definition definition,
    Band band,
    boolean everyDigit,
    Optional<WholeRun> run,
    boolean complete,
    Look look,
    FieldTest fields) {
  /**
   * The run that a region of a profile is part of.
   *
   * @param held whether the run's own time is gated, and has passed
   */
  public record WholeRun(double seconds, boolean held) {}

  public Doubles samples() {
    return metric.samples();
  }

  /** The same, with the values of another revision. */
  Candidate with(Doubles others) {
    return new Candidate(
        metric.with(others), definition, band, everyDigit, run, complete, look, fields);
  }

  /** For a value that should repeat. */
  Leeway leeway(Reference reference) {
    return leeway(reference, metric.digits());
  }

  /** For values that this run printed with some digits. */
  Leeway leeway(Reference reference, Digits own) {
    Digits before = Digits.of(reference.value(), reference.metric().resolution());
    return new Leeway(
        band,
        everyDigit
            ? Digits.NONE
            : definition.kind() == metric.measure().kind() ? before.and(own) : before);
  }

  /** The coarser step of the last printed digit, of this run and of a reference. */
  double resolution(Reference reference) {
    return everyDigit
        ? 0
        : Math.max(
            reference.metric().resolution(),
            definition.kind() == metric.measure().kind() ? metric.resolution() : 0);
  }
}
