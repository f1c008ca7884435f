package dev.ranksum.model.review;

import dev.ranksum.model.Location;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a change did to the gates of some cases.
 *
 * @param text a clause that names no case
 * @param place the line that loosens, if there is one
 */
public record GateChange(Group group, List<String> cases, String text, Optional<Location> place) {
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
  }
}
