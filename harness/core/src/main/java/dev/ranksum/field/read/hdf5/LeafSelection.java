package dev.ranksum.field.read.hdf5;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.read.binary.BoxAxis;
import dev.ranksum.field.read.binary.BoxReader;
import dev.ranksum.field.read.binary.ByteSource;
import dev.ranksum.field.read.binary.Element;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What is wanted of a leaf, and the cells that it goes to.
 *
 * @param outer the number of the box's axes that are the dataset's
 */
record LeafSelection(Box box, Leaf leaf, int outer, Element element, Cells cells) {
  static Box overlap(Box box, long[] origin, long[] extents) {
    long[] start = new long[origin.length];
    int[] count = new int[origin.length];
    for (int axis = 0; axis < origin.length; axis++) {
      start[axis] = Math.max(box.start(axis), origin[axis]);
      long end = Math.min(box.start(axis) + box.count(axis), origin[axis] + extents[axis]);
      count[axis] = (int) Math.max(0, end - start[axis]);
    }
    return new Box(start, count);
  }

  /** Takes a part of the box from a block in a file, whose first element has the index origin. */
  void copy(Box part, ByteSource source, long address, long[] origin, long[] strides)
      throws IOException {
    runs(part, strides).read(source, address + position(part, origin, strides), firstCell(part));
  }

  /** The same for a block in memory. */
  void copy(Box part, byte[] block, long[] origin, long[] strides) throws IOException {
    runs(part, strides).read(block, (int) position(part, origin, strides), firstCell(part));
  }

  /** Gives every element of a part the same value. */
  void fill(Box part, byte[] value) throws IOException {
    copy(part, value, new long[outer], new long[outer]);
  }

  private BoxReader runs(Box part, long[] strides) {
    int[] steps = BoxAxis.steps(box, 1);
    List<BoxAxis> axes = new ArrayList<>();
    for (int axis = 0; axis < outer; axis++) {
      axes.add(new BoxAxis(part.count(axis), strides[axis], steps[axis]));
    }
    for (BoxAxis repeat : leaf.repeats()) {
      axes.add(new BoxAxis(box.count(axes.size()), repeat.stride(), steps[axes.size()]));
    }
    return new BoxReader(axes, element, cells);
  }

  private long position(Box part, long[] origin, long[] strides) {
    return leaf.offset()
        + IntStream.range(0, outer)
            .mapToLong(axis -> (part.start(axis) - origin[axis]) * strides[axis])
            .sum()
        + IntStream.range(0, leaf.repeats().size())
            .mapToLong(i -> box.start(outer + i) * leaf.repeats().get(i).stride())
            .sum();
  }

  private int firstCell(Box part) {
    int[] steps = BoxAxis.steps(box, 1);
    return IntStream.range(0, outer)
        .map(axis -> (int) (part.start(axis) - box.start(axis)) * steps[axis])
        .sum();
  }
}
