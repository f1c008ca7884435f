package dev.ranksum.bisect.search;

/** Compares two commits in the one metric that is searched for. */
public interface Oracle {
  /**
   * Measures both.
   *
   * @throws Unusable if either cannot be measured
   */
  Reading ask(Question question);

  /** Whether a question that is asked again can get another answer. */
  boolean isNoisy();

  /**
   * Whether the metric differs from launch to launch by nature, and the readings allow for that.
   */
  boolean isStatistical();

  /** Hears how many commits are still suspected, before each probe. */
  default void narrowed(int suspects) {}
}
