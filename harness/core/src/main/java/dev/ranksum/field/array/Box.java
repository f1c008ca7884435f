package dev.ranksum.field.array;

import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * A block of an array: where it starts on each axis, and how far it reaches. A scalar's has no
 * axes.
 */
public final class Box {
  private final long[] start;
  private final int[] count;

  public Box(long[] start, int[] count) {
    this.start = start.clone();
    this.count = count.clone();
  }

  /** All of an array that is small enough for one box. */
  public static Box whole(List<Dimension> dimensions) {
    return new Box(
        new long[dimensions.size()],
        dimensions.stream().mapToInt(one -> Math.toIntExact(one.size())).toArray());
  }

  public int axes() {
    return start.length;
  }

  public long start(int axis) {
    return start[axis];
  }

  public int count(int axis) {
    return count[axis];
  }

  public int cells() {
    return Arrays.stream(count).reduce(1, Math::multiplyExact);
  }

  /** The same box with another range on one axis. */
  public Box with(int axis, long from, int length) {
    Box other = new Box(start, count);
    other.start[axis] = from;
    other.count[axis] = length;
    return other;
  }

  /** Takes cells that follow each other on the last axis. */
  public interface RowVisitor {
    /**
     * Takes one row.
     *
     * @param index of its first cell in the whole array; the next row overwrites it
     * @param at the position of that cell within the box
     */
    void visit(long[] index, int at, int length) throws IOException;
  }

  /** Visits the rows in order. A scalar has one row of one cell. */
  public void forEachRow(RowVisitor visitor) throws IOException {
    int length = axes() == 0 ? 1 : count[axes() - 1];
    long[] index = start.clone();
    for (int at = 0, cells = cells(); at < cells; at += length) {
      visitor.visit(index, at, length);
      for (int axis = axes() - 2; axis >= 0 && ++index[axis] == start[axis] + count[axis]; axis--) {
        index[axis] = start[axis];
      }
    }
  }
}
