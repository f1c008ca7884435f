package dev.ranksum.bisect.search;

import dev.ranksum.text.Words;

/**
 * The answer to a {@link Question}.
 *
 * @param loss the estimated change as a share of the earlier value, positive if it is for the worse
 * @param finding the same in words, for people
 */
public record Reading(Change change, double loss, String finding) {
  public enum Change {
    /** Also any change of a result, which has no better direction. */
    WORSE,
    BETTER,
    SAME,
    UNCLEAR;

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  public boolean isWorse() {
    return change == Change.WORSE;
  }

  boolean isUnclear() {
    return change == Change.UNCLEAR;
  }

  public boolean isNoWorse() {
    return change == Change.SAME || change == Change.BETTER;
  }
}
