package dev.ranksum.model.field;

/** Stands for a file's fill value, whatever that is. It is a NaN that no arithmetic makes. */
public final class Fill {
  private static final long BITS = 0x7ff8_0000_f111_f111L;

  public static final double VALUE = Double.longBitsToDouble(BITS);

  private Fill() {}

  public static boolean is(double value) {
    return Double.doubleToRawLongBits(value) == BITS;
  }
}
