package dev.ranksum.baseline;

import java.util.List;

/** Whether a baseline file still has a case. */
public sealed interface Claim {
  record Live() implements Claim {}

  /**
   * It has a former name of a case.
   *
   * @param later the case's later file names, any of which replaces it
   */
  record Renamed(List<String> later) implements Claim {}

  /**
   * No case was found, but there may be one. Such a file is never deleted, and fails no run.
   *
   * @param why a clause without a full stop
   */
  record Doubtful(String why) implements Claim {}

  /** Its case certainly no longer exists. */
  record Gone() implements Claim {}
}
