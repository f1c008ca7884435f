package dev.ranksum.derive;

import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;

/** A case of a group, as one revision measured it. */
public record MeasuredCase(Case wanted, Measured measured) {
  CaseId id() {
    return wanted.id();
  }
}
