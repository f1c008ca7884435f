package dev.ranksum.model.metric;

import dev.ranksum.text.Words;

/** How the values of all ranks become one. */
public enum Reduce {
  SUM,
  MAX,
  MIN,
  MEAN;

  @Override
  public String toString() {
    return Words.of(this);
  }
}
