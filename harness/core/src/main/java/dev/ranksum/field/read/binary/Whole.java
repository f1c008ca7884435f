package dev.ranksum.field.read.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads arrays that are small by nature, as attributes are. */
public final class Whole {
  /** No attribute that steers the reading comes near this. The rest of a longer one is not read. */
  private static final int MOST_CELLS = 1 << 12;

  private Whole() {}

  /** The cells of an array, as many as the result has room for. */
  public static Cells cells(Variable small) throws IOException {
    int[] counts = new int[small.dimensions().size()];
    int room = MOST_CELLS;
    for (int axis = counts.length - 1; axis >= 0; axis--) {
      counts[axis] = (int) Math.min(small.dimensions().get(axis).size(), room);
      room /= Math.max(1, counts[axis]);
    }
    Box box = new Box(new long[counts.length], counts);
    Cells cells = new Cells(box.cells());
    small.read(box, cells);
    return cells;
  }

  /** The texts along the last axis, without their padding; none if the array holds numbers. */
  public static List<String> texts(Variable small) throws IOException {
    List<String> texts = new ArrayList<>();
    if (small.type() == CellType.TEXT) {
      double[] values = cells(small).values();
      List<Dimension> axes = small.dimensions();
      int width = axes.isEmpty() ? 1 : (int) Math.min(axes.get(axes.size() - 1).size(), MOST_CELLS);
      for (int start = 0; start < values.length; start += width) {
        ByteBuffer text = ByteBuffer.allocate(width);
        for (int i = start; i < start + width && values[i] != 0; i++) {
          text.put((byte) (int) values[i]);
        }
        texts.add(UTF_8.decode(text.flip()).toString());
      }
    }
    return texts;
  }
}
