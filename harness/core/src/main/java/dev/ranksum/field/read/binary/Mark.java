package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A stored value that stands for "no value".
 *
 * @param rest as {@link Cells#rests} has it
 */
public record Mark(double value, short rest) {
  /** All values of an attribute; none if it is a text. */
  public static List<Mark> allOf(Variable small) throws IOException {
    if (small.type() == CellType.TEXT) {
      return List.of();
    }
    Cells cells = Whole.cells(small);
    return IntStream.range(0, cells.values().length)
        .mapToObj(i -> new Mark(cells.values()[i], small.type().isWide() ? cells.rests()[i] : 0))
        .toList();
  }

  /** What NetCDF stores where nothing was written, unless the variable has a fill of its own. */
  public static Mark netcdfDefault(CellType type) {
    return switch (type) {
      case INT8 -> of(-127);
      case UINT8 -> of(255);
      case INT16 -> of(-32_767);
      case UINT16 -> of(65_535);
      case INT32 -> of(-2_147_483_647);
      case UINT32 -> of(4_294_967_295.0);
      case INT64 -> wide(Long.MIN_VALUE + 2, true);
      case UINT64 -> wide(-2, false);
      case FLOAT16, FLOAT32, FLOAT64 -> of(0x1.ep122);
      case TEXT -> of(0);
    };
  }

  private static Mark of(double value) {
    return new Mark(value, (short) 0);
  }

  private static Mark wide(long value, boolean signed) {
    Cells one = new Cells(1);
    one.setWide(0, value, signed);
    return new Mark(one.values()[0], one.rests()[0]);
  }

  /** Writers often give a float variable a double's {@code missing_value}, such as 1e20. */
  Mark as(CellType type) {
    return type == CellType.FLOAT32 ? of((float) value) : this;
  }

  void replace(Cells cells, int count, boolean wide) {
    double[] values = cells.values();
    if (Double.isNaN(value)) {
      for (int i = 0; i < count; i++) {
        if (Double.isNaN(values[i])) {
          values[i] = Cells.FILL;
        }
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      if (values[i] == value && (!wide || cells.rests()[i] == rest)) {
        values[i] = Cells.FILL;
        if (wide) {
          cells.rests()[i] = 0;
        }
      }
    }
  }
}
