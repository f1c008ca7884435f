package dev.ranksum.model.result;

import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Definition;
import java.util.Optional;

/**
 * What a metric is held to be, and how strictly.
 *
 * @param definition the one that it was judged by, which its baseline pins
 * @param approveAs the definition that an approval would pin, where the scenario has changed the
 *     definition or dropped the gate
 * @param resolution the step of the last printed digit; 0 where the value is exact
 */
public record Standard(
    Definition definition,
    Optional<Definition> approveAs,
    Gated gated,
    Band band,
    double resolution) {

  /** Whether a metric's verdict counts towards its case's. */
  public enum Gated {
    YES,
    /** The scenario gates it, and {@code --gate} leaves its kind out of this run. */
    NOT_IN_THIS_RUN,
    NO
  }
}
