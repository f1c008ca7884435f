package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Positions;

/**
 * Finds the nearest of some places, for one thread. Each node keeps the box around its places and
 * splits that box's longest side, which suits flat and graded meshes too.
 */
final class KdTree {
  private static final int LEAF = 16;

  private final Order order;
  private final double[] weights;
  private final int size;

  /** The least and the greatest coordinate on each axis. Node n has the children 2n and 2n + 1. */
  private final double[] boxes;

  private final double[] wanted = new double[3];
  private double least;
  private int found;

  /** With what a step along each axis counts in a distance. */
  KdTree(Positions places, double[] weights) {
    this.weights = weights.clone();
    order = new Order(places);
    size = places.size();
    boxes = new double[6 * 4 * Integer.highestOneBit(size / LEAF + 1)];
    build(1, 0, size);
  }

  /** A place of the tree, and the square of its distance. */
  record Nearest(int place, double distance) {}

  Nearest nearest(Positions others, int other) {
    for (int axis = 0; axis < 3; axis++) {
      wanted[axis] = Order.coordinate(others, other, axis);
    }
    least = Double.POSITIVE_INFINITY;
    found = 0;
    search(1, 0, size);
    return new Nearest(order.points()[found], least);
  }

  private void build(int node, int from, int to) {
    int longest = 0;
    double length = 0;
    for (int axis = 0; axis < 3; axis++) {
      double low = Double.POSITIVE_INFINITY;
      double high = Double.NEGATIVE_INFINITY;
      for (int rank = from; rank < to; rank++) {
        double coordinate = order.coordinate(rank, axis);
        low = Math.min(low, coordinate);
        high = Math.max(high, coordinate);
      }
      boxes[6 * node + 2 * axis] = low;
      boxes[6 * node + 2 * axis + 1] = high;
      if ((high - low) * weights[axis] > length) {
        length = (high - low) * weights[axis];
        longest = axis;
      }
    }
    if (to - from > LEAF) {
      int middle = (from + to) >>> 1;
      order.halve(from, middle, to, longest);
      build(2 * node, from, middle);
      build(2 * node + 1, middle, to);
    }
  }

  private void search(int node, int from, int to) {
    if (to - from <= LEAF) {
      searchLeaf(from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    double left = distanceToBox(2 * node);
    double right = distanceToBox(2 * node + 1);
    if (right < left && right < least) {
      search(2 * node + 1, middle, to);
    }
    if (left < least) {
      search(2 * node, from, middle);
    }
    if (right >= left && right < least) {
      search(2 * node + 1, middle, to);
    }
  }

  private void searchLeaf(int from, int to) {
    for (int rank = from; rank < to; rank++) {
      double distance = 0;
      for (int axis = 0; axis < 3; axis++) {
        double step = (order.coordinate(rank, axis) - wanted[axis]) * weights[axis];
        distance += step * step;
      }
      if (distance < least) {
        least = distance;
        found = rank;
      }
    }
  }

  private double distanceToBox(int node) {
    double distance = 0;
    for (int axis = 0; axis < 3; axis++) {
      double below = boxes[6 * node + 2 * axis] - wanted[axis];
      double above = wanted[axis] - boxes[6 * node + 2 * axis + 1];
      double step = (below > 0 ? below : above > 0 ? above : 0) * weights[axis];
      distance += step * step;
    }
    return distance;
  }
}
