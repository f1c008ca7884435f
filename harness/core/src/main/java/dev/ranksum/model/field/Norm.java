package dev.ranksum.model.field;

import dev.ranksum.text.Words;

/** What a field's band is a share of. */
public enum Norm {
  /** Each cell is held to its own reference value. */
  CELL,
  /** The mean of the differences' sizes is held to that of the reference. */
  L1,
  /** The same with root mean squares. */
  L2,
  /** Each cell is held to the largest size that the reference has. */
  MAX;

  @Override
  public String toString() {
    return Words.of(this);
  }
}
