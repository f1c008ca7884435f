package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.Box;

/**
 * One direction in which a box is walked.
 *
 * @param stride the bytes from one element to the next in the file
 * @param step the distance between their cells
 */
public record BoxAxis(int count, long stride, int step) {
  /** The bytes from the start of the first element to the start of the last. */
  long reach() {
    return (count - 1) * stride;
  }

  BoxAxis withCount(int other) {
    return new BoxAxis(other, stride, step);
  }

  /** The strides of an array in C's order. */
  public static long[] strides(long[] sizes, long elementBytes) {
    long[] strides = new long[sizes.length];
    long stride = elementBytes;
    for (int axis = sizes.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride = Math.multiplyExact(stride, sizes[axis]);
    }
    return strides;
  }

  /** The steps within a box, each of whose elements gives some cells. */
  public static int[] steps(Box box, int cellsEach) {
    int[] steps = new int[box.axes()];
    int step = cellsEach;
    for (int axis = box.axes() - 1; axis >= 0; axis--) {
      steps[axis] = step;
      step *= box.count(axis);
    }
    return steps;
  }
}
