package dev.ranksum.field.read.vtk.xml;

import dev.ranksum.field.array.Cells;
import java.io.IOException;

/** A range of an array, of which a part is in memory. One thread goes through it, best forwards. */
public final class Window {
  private static final int MOST = 1 << 16;

  private final DataArray array;
  private final long end;
  private final boolean wide;
  private final Cells cells;
  private long start;
  private int length;

  Window(DataArray array, long first, long end) {
    this.array = array;
    this.end = end;
    wide = array.type().isWide();
    cells = new Cells((int) Math.min(MOST, end - first));
  }

  /** By its index in the whole array. */
  public double value(long index) throws IOException {
    return cells.values()[locate(index)];
  }

  /** As in {@link Cells#rests}; 0 for a narrow type. */
  public short rest(long index) throws IOException {
    return wide ? cells.rests()[locate(index)] : 0;
  }

  public void copy(long index, int count, Cells into, int at) throws IOException {
    int done = 0;
    while (done < count) {
      int from = locate(index + done);
      int part = Math.min(count - done, length - from);
      System.arraycopy(cells.values(), from, into.values(), at + done, part);
      if (wide) {
        System.arraycopy(cells.rests(), from, into.rests(), at + done, part);
      }
      done += part;
    }
  }

  private int locate(long index) throws IOException {
    if (index < start || index >= start + length) {
      start = index;
      length = (int) Math.min(cells.values().length, end - index);
      array.read(start, length, cells);
    }
    return (int) (index - start);
  }
}
