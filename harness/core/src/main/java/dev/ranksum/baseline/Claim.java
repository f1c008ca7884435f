package dev.ranksum.baseline;

/** Whether a baseline file still has a case. */
public sealed interface Claim {
  record Live() implements Claim {}

  /**
   * No case was found, but there may be one. Such a file is never deleted, and fails no run.
   *
   * @param why a clause without a full stop
   */
  record Doubtful(String why) implements Claim {}

  /** Its case certainly no longer exists. */
  record Gone() implements Claim {}
}
