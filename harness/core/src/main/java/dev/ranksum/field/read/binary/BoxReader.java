package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.Cells;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads the elements of a box in the order in which they are stored, with few requests. */
public final class BoxReader {
  /** Small enough to be decoded while it is still in the processor's cache. */
  private static final int WINDOW_BYTES = 256 << 10;

  /** Reading across a gap up to this size costs less than another system call. */
  private static final int WIDEST_GAP = 4 << 10;

  private static final ThreadLocal<ByteBuffer> WINDOW =
      ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(WINDOW_BYTES));

  /** The smallest stride first. */
  private final List<BoxAxis> axes = new ArrayList<>();

  private final Element element;
  private final Cells cells;
  private final boolean empty;

  public BoxReader(List<BoxAxis> box, Element element, Cells cells) {
    this.element = element;
    this.cells = cells;
    List<BoxAxis> sorted = new ArrayList<>(box);
    sorted.removeIf(axis -> axis.count() == 1);
    sorted.sort(Comparator.comparingLong(BoxAxis::stride).thenComparingInt(BoxAxis::step));
    boolean anyEmpty = false;
    for (BoxAxis axis : sorted) {
      anyEmpty |= axis.count() == 0;
      append(axis);
    }
    empty = anyEmpty;
    if (axes.isEmpty()) {
      axes.add(new BoxAxis(1, element.bytes(), 1));
    }
  }

  /** An axis that carries on where the one before ends, in the file and in the cells, joins it. */
  private void append(BoxAxis axis) {
    if (!axes.isEmpty()) {
      BoxAxis inner = axes.get(axes.size() - 1);
      if (axis.stride() == inner.stride() * inner.count()
          && axis.step() == inner.step() * inner.count()) {
        axes.set(axes.size() - 1, inner.withCount(inner.count() * axis.count()));
        return;
      }
    }
    axes.add(axis);
  }

  /** Reads the box whose first element is at {@code position} into the cells from {@code at}. */
  public void read(ByteSource source, long position, int at) throws IOException {
    if (!empty) {
      read(source, axes.size() - 1, position, at);
    }
  }

  /** The same for bytes that are in memory. */
  public void read(byte[] bytes, int position, int at) throws IOException {
    if (!empty) {
      int outermost = axes.size() - 1;
      decode(ByteBuffer.wrap(bytes), outermost, axes.get(outermost), position, at);
    }
  }

  private void read(ByteSource source, int level, long position, int at) throws IOException {
    BoxAxis axis = axes.get(level);
    long inner = element.bytes();
    boolean dense = true;
    for (BoxAxis below : axes.subList(0, level)) {
      dense &= below.stride() - inner <= WIDEST_GAP;
      inner += below.reach();
    }
    if (level > 0 && (!dense || inner > WINDOW_BYTES)) {
      for (int i = 0; i < axis.count(); i++) {
        read(source, level - 1, position + i * axis.stride(), at + i * axis.step());
      }
      return;
    }
    boolean apart = axis.stride() - inner > WIDEST_GAP || inner > WINDOW_BYTES;
    int together = apart ? 1 : (int) ((WINDOW_BYTES - inner) / axis.stride()) + 1;
    ByteBuffer window = inner > WINDOW_BYTES ? ByteBuffer.allocate((int) inner) : WINDOW.get();
    for (int i = 0; i < axis.count(); i += together) {
      BoxAxis part = axis.withCount(Math.min(together, axis.count() - i));
      source.read(position + i * axis.stride(), window.clear().limit((int) (part.reach() + inner)));
      decode(window, level, part, 0, at + i * axis.step());
    }
  }

  private void decode(ByteBuffer bytes, int level, BoxAxis axis, int position, int at)
      throws IOException {
    if (level == 0) {
      element.decode(bytes, position, axis, cells, at);
      return;
    }
    BoxAxis below = axes.get(level - 1);
    for (int i = 0; i < axis.count(); i++) {
      decode(bytes, level - 1, below, (int) (position + i * axis.stride()), at + i * axis.step());
    }
  }
}
