package dev.ranksum.bisect.search;

/**
 * How a later commit fares against an earlier one.
 *
 * @param attempt how often this was asked before; a repeat deserves more launches
 */
public record Question(Purpose purpose, String from, String to, int attempt) {
  public enum Purpose {
    /** Whether a stretch has anything to search for. */
    ENDS,
    /** Whether a commit gives the same answer twice. */
    CONTROL,
    /** On which side of the loss a commit lies. */
    PROBE,
    /** The evidence for blame, which must not rest on the launches that raised the suspicion. */
    CONFIRM
  }
}
