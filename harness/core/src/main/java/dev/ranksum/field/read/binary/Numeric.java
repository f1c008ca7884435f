package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.CellDecoder;
import dev.ranksum.field.array.Cells;
import dev.ranksum.model.field.CellType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A number in one of the usual encodings. */
public record Numeric(CellType type, ByteOrder order) implements Element {
  /** A bulk copy of fewer values takes longer to set up than to do. */
  private static final int FEWEST_IN_BULK = 16;

  @Override
  public int bytes() {
    return type.bytes();
  }

  @Override
  public void decode(ByteBuffer from, int position, BoxAxis axis, Cells cells, int at) {
    from.order(order);
    int count = axis.count();
    int stride = (int) axis.stride();
    int step = axis.step();
    double[] values = cells.values();
    if (stride == type.bytes() && step == 1 && count >= FEWEST_IN_BULK) {
      CellDecoder.decode(from.position(position), type, count, cells, at);
    } else if (type == CellType.FLOAT64) {
      for (int i = 0; i < count; i++) {
        values[at + i * step] = from.getDouble(position + i * stride);
      }
    } else if (type == CellType.FLOAT32) {
      for (int i = 0; i < count; i++) {
        values[at + i * step] = from.getFloat(position + i * stride);
      }
    } else {
      for (int i = 0; i < count; i++) {
        CellDecoder.decode(from.position(position + i * stride), type, 1, cells, at + i * step);
      }
    }
  }
}
