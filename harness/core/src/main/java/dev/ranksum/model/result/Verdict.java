package dev.ranksum.model.result;

import dev.ranksum.text.Words;

/** What became of a case or a metric, worst first. */
public enum Verdict {
  FAILED,
  MISSING,
  REGRESSED,
  CHANGED,
  INCONCLUSIVE,
  SKIPPED,
  IMPROVED,
  NEW,
  PASSED;

  public boolean isRed() {
    return this == FAILED || this == MISSING || this == REGRESSED || this == CHANGED;
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
