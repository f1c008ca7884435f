package dev.ranksum.field.array;

import dev.ranksum.model.field.Fill;
import org.jspecify.annotations.Nullable;

/** Room for the values of one box, with the last axis varying fastest. */
public final class Cells {
  /** Stands where a file has its fill value. */
  public static final double FILL = Fill.VALUE;

  private final double[] values;
  private short @Nullable [] rests;

  public Cells(int room) {
    values = new double[room];
  }

  public static boolean isFill(double value) {
    return Fill.is(value);
  }

  public double[] values() {
    return values;
  }

  /**
   * For a type that {@link CellType#isWide}: each integer less the double that stands for it. It is
   * not read for other types.
   */
  public short[] rests() {
    if (rests == null) {
      rests = new short[values.length];
    }
    return rests;
  }

  /** Sets a cell of a wide type, with its rest. */
  public void setWide(int at, long value, boolean signed) {
    long rest =
        value >= -(1L << 53) && value <= 1L << 53 && (signed || value >= 0) ? 0 : value & 0x7ff;
    long rounded = value - rest;
    values[at] = signed || rounded >= 0 ? (double) rounded : 2.0 * (double) (rounded >>> 1);
    rests()[at] = (short) rest;
  }
}
