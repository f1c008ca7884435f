package dev.ranksum.field.read.vtk;

import java.util.Arrays;

/** A way to reduce the corners of a cell to one place, axis by axis. */
enum Centre {
  /** The same for any order of the corners, also in its rounding. Cells are matched by it. */
  PLAIN,

  /**
   * Each corner has another weight, and no sum of weights equals another. So it moves where a cell
   * is twisted or turned inside out, or has other corners around the same middle.
   */
  WEIGHTED;

  /** It may reorder the coordinates. */
  double of(double[] coordinates) {
    if (this == PLAIN) {
      Arrays.sort(coordinates);
    }
    double sum = 0;
    double weights = 0;
    for (int corner = 0; corner < coordinates.length; corner++) {
      double weight = this == PLAIN ? 1 : 1 / (corner + Math.PI);
      sum += weight * coordinates[corner];
      weights += weight;
    }
    return sum / weights;
  }
}
