package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Positions;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A permutation of points, whose ranges are sorted along an axis without boxing an index. */
final class Order {
  /** Stands for infinity, and twice as much for NaN. Squared distances then stay finite. */
  static final double FAR = 1e100;

  private final Positions positions;
  private final int[] points;
  private final double[] keys;
  private final SplittableRandom pivots = new SplittableRandom(1);

  Order(Positions positions) {
    this.positions = positions;
    points = new int[positions.size()];
    keys = new double[points.length];
    Arrays.setAll(points, i -> i);
  }

  static double coordinate(Positions positions, int point, int axis) {
    double value = positions.get(point, axis);
    return Math.abs(value) < FAR
        ? value
        : Double.isNaN(value) ? 2 * FAR : Math.copySign(FAR, value);
  }

  int[] points() {
    return points;
  }

  double coordinate(int rank, int axis) {
    return coordinate(positions, points[rank], axis);
  }

  void sort(int from, int to, int axis) {
    load(from, to, axis);
    arrange(from, to, from, to);
  }

  /** Sorts a range just so far that no point before the middle lies beyond one after it. */
  void halve(int from, int middle, int to, int axis) {
    load(from, to, axis);
    arrange(from, to, middle, middle + 1);
  }

  private void load(int from, int to, int axis) {
    for (int rank = from; rank < to; rank++) {
      keys[rank] = coordinate(rank, axis);
    }
  }

  /** Quicksort in three parts, since the points of a mesh share most of their coordinates. */
  private void arrange(int from, int to, int wantedFrom, int wantedTo) {
    if (to - from < 2 || to <= wantedFrom || from >= wantedTo) {
      return;
    }
    double pivot = keys[pivots.nextInt(from, to)];
    int less = from;
    int more = to;
    int at = from;
    while (at < more) {
      if (keys[at] < pivot) {
        swap(less++, at++);
      } else if (keys[at] > pivot) {
        swap(at, --more);
      } else {
        at++;
      }
    }
    arrange(from, less, wantedFrom, wantedTo);
    arrange(more, to, wantedFrom, wantedTo);
  }

  private void swap(int one, int other) {
    double key = keys[one];
    keys[one] = keys[other];
    keys[other] = key;
    int point = points[one];
    points[one] = points[other];
    points[other] = point;
  }
}
