package dev.ranksum.verdict.rule;

import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.stats.Doubles;

/**
 * A measured metric, and how strictly it is to be judged.
 *
 * @param definition what it is judged as, which its baseline may pin
 * @param complete whether its source lists every call
 */
public record Candidate(
    Metric metric, Definition definition, Band band, boolean complete, Look look) {
  public Doubles samples() {
    return metric.samples();
  }

  /** The coarser step of the last printed digit, of this run and of a reference. */
  double resolution(Reference reference) {
    return Math.max(
        reference.line().resolution(),
        definition.kind() == metric.measure().kind() ? metric.resolution() : 0);
  }
}
