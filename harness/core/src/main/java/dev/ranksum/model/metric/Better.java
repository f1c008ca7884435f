package dev.ranksum.model.metric;

import dev.ranksum.text.Words;

/** The direction in which a metric improves. */
public enum Better {
  LOWER,
  HIGHER;

  /** The sign of a change for the worse. */
  public int worseSign() {
    return this == LOWER ? 1 : -1;
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
