package dev.ranksum.bisect.search;

/** A stretch that may hold a loss which the steps do not name. */
public record Doubt(Cause cause, String from, String to) {
  public enum Cause {
    /** Its ends could not be told apart, nor shown to be alike. */
    UNCLEAR,
    /** Its ends differed once, and no further measurement showed that again. */
    UNCONFIRMED,
    /** Its first commit does not give the same answer twice, so all others would seem to differ. */
    UNREPEATABLE,
    /** One of its ends cannot be measured. */
    UNUSABLE,
    /** The search had named as many steps as it may. */
    NOT_SEARCHED
  }
}
