package dev.ranksum.field.array;

import dev.ranksum.model.field.CellType;
import java.nio.ByteBuffer;

/** Turns the bytes of a file into cells. */
public final class CellDecoder {
  private CellDecoder() {}

  /**
   * Takes {@code count} values from a buffer, in the buffer's byte order, and puts them into the
   * cells from {@code at} on.
   */
  public static void decode(ByteBuffer bytes, CellType type, int count, Cells cells, int at) {
    double[] values = cells.values();
    int end = at + count;
    switch (type) {
      case FLOAT64 -> {
        bytes.asDoubleBuffer().get(values, at, count);
        bytes.position(bytes.position() + count * Double.BYTES);
      }
      case FLOAT32 -> {
        for (int i = at; i < end; i++) {
          values[i] = bytes.getFloat();
        }
      }
      case INT64, UINT64 -> {
        for (int i = at; i < end; i++) {
          cells.setWide(i, bytes.getLong(), type == CellType.INT64);
        }
      }
      default -> {
        for (int i = at; i < end; i++) {
          values[i] = narrow(bytes, type);
        }
      }
    }
  }

  private static double narrow(ByteBuffer bytes, CellType type) {
    return switch (type) {
      case INT8 -> bytes.get();
      case INT16 -> bytes.getShort();
      case UINT16 -> Short.toUnsignedInt(bytes.getShort());
      case INT32 -> bytes.getInt();
      case UINT32 -> (double) Integer.toUnsignedLong(bytes.getInt());
      case FLOAT16 -> half(bytes.getShort());
      default -> Byte.toUnsignedInt(bytes.get());
    };
  }

  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1f -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (0x400 + fraction), exponent - 25);
        };
    return bits < 0 ? -size : size;
  }
}
