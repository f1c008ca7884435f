package dev.ranksum.model.review;

import dev.ranksum.model.Location;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a change did to the gates of some cases.
 *
 * @param metrics those that it happened to; none if it happened to the cases themselves
 * @param happened a clause that names no case and no metric
 * @param place the line that loosens, if there is one
 */
public record GateChange(
    Group group,
    List<String> cases,
    List<String> metrics,
    String happened,
    Optional<Location> place) {
  private static final int MOST_NAMED = 3;

  /** In the order in which they are told. */
  public enum Group {
    APPROVED,
    LOOSENED,
    GONE,
    /** Measured otherwise, which may be stricter or not. */
    EDITED;

    public boolean weakens() {
      return this == LOOSENED || this == GONE;
    }

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  public GateChange {
    cases = List.copyOf(cases);
    metrics = List.copyOf(metrics);
  }

  /** A clause that names no case. */
  public String text() {
    return (metrics.isEmpty() ? "" : Words.some(metrics, MOST_NAMED) + ": ") + happened;
  }
}
