package dev.ranksum.model.metric;

import dev.ranksum.text.Words;

/** How a metric is judged. */
public enum Kind {
  /** Varies from launch to launch; judged statistically, on one testbed. */
  TIMED,
  /** Repeats exactly; judged directly. */
  EXACT,
  /** The program's answer; a move in either direction is a change. */
  RESULT;

  @Override
  public String toString() {
    return Words.of(this);
  }
}
