package dev.ranksum.model.field;

import dev.ranksum.text.Words;

/** How a file stores an array's values. */
public enum CellType {
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  FLOAT16(2),
  FLOAT32(4),
  FLOAT64(8),
  /** Each cell is one byte of a text. */
  TEXT(1);

  private final int bytes;

  CellType(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  /** The distance from 1 to the next value; 0 for whole numbers. */
  public double epsilon() {
    return switch (this) {
      case FLOAT16 -> 0x1p-10;
      case FLOAT32 -> 0x1p-23;
      case FLOAT64 -> 0x1p-52;
      default -> 0;
    };
  }

  /** Whether a double cannot hold every value. */
  public boolean isWide() {
    return this == INT64 || this == UINT64;
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
