package dev.ranksum.instrument;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Role;

/** What an instrument learns of a gated metric, to decide on a follow-up launch. */
public record Observation(Role role, Definition definition, Change change, Breakdown breakdown) {
  public enum Change {
    NONE,
    /** It has not moved, and a prediction needs its lines. */
    PREDICTED,
    /** There is nothing to compare it with. */
    NEW,
    /** It lies beyond its band. */
    MOVED
  }
}
