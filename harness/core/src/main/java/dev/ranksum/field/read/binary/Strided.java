package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** An array whose values lie at regular distances on each axis. */
public final class Strided implements Variable {
  private static final int BLOCK_CELLS = 1 << 18;

  /** Keeps a block cheap to read from a file in C's order, which it may be compared with. */
  private static final int LAST_AXIS_CELLS = 64;

  private final String name;
  private final List<Dimension> dimensions;
  private final Numeric element;
  private final ByteSource source;
  private final long start;
  private final long[] strides;

  public Strided(
      String name,
      List<Dimension> dimensions,
      Numeric element,
      ByteSource source,
      long start,
      long[] strides) {
    this.name = name;
    this.dimensions = List.copyOf(dimensions);
    this.element = element;
    this.source = source;
    this.start = start;
    this.strides = strides.clone();
  }

  /** The strides of an array without gaps. In Fortran's order the first axis is the fastest. */
  public static long[] strides(List<Dimension> dimensions, long elementBytes, boolean fortran) {
    long[] strides = new long[dimensions.size()];
    long stride = elementBytes;
    for (int i = 0; i < strides.length; i++) {
      int axis = fortran ? i : strides.length - 1 - i;
      strides[axis] = stride;
      stride = Math.multiplyExact(stride, dimensions.get(axis).size());
    }
    return strides;
  }

  /** The size of an array without gaps. */
  public static long bytes(List<Dimension> dimensions, long elementBytes) {
    return dimensions.stream().mapToLong(Dimension::size).reduce(elementBytes, Math::multiplyExact);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Dimension> dimensions() {
    return dimensions;
  }

  @Override
  public CellType type() {
    return element.type();
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    int[] steps = BoxAxis.steps(box, 1);
    List<BoxAxis> axes = new ArrayList<>();
    long position = start;
    for (int axis = 0; axis < box.axes(); axis++) {
      axes.add(new BoxAxis(box.count(axis), strides[axis], steps[axis]));
      position += box.start(axis) * strides[axis];
    }
    new BoxReader(axes, element, cells).read(source, position, 0);
  }

  /** Any box will do in C's order. In another, a block is long on the axes that are the fastest. */
  @Override
  public List<Integer> chunk() {
    List<Integer> fastestFirst =
        IntStream.range(0, strides.length)
            .filter(axis -> dimensions.get(axis).size() > 1)
            .boxed()
            .sorted(Comparator.comparingLong(axis -> strides[axis]))
            .toList();
    int slowest = fastestFirst.isEmpty() ? 0 : fastestFirst.get(fastestFirst.size() - 1);
    if (fastestFirst.stream().allMatch(axis -> axis >= slowest)) {
      return List.of();
    }
    List<Integer> block = new ArrayList<>(Collections.nCopies(strides.length, 1));
    long reserved = Math.min(dimensions.get(slowest).size(), LAST_AXIS_CELLS);
    long room = BLOCK_CELLS;
    for (int axis : fastestFirst) {
      long most = Math.max(1, axis == slowest ? room : room / reserved);
      block.set(axis, (int) Math.min(dimensions.get(axis).size(), most));
      room /= block.get(axis);
    }
    return block;
  }
}
