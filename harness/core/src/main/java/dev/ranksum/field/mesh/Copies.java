package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Positions;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Points of two meshes, at one place, whose values are compared with each other. In a discontinuous
 * field, each cell has its own copy of a corner, and the copy's value belongs to that cell.
 */
record Copies(List<Integer> before, List<Integer> now) {
  private static final double[] EVEN = {1, 1, 1};

  /** Two centres are of one cell up to this share of their distance from the corner. */
  private static final double NEAR = 0.25;

  /**
   * Splits these by the cells that use them. If some copy has no cell that both meshes have, all
   * copies are also compared as two sets.
   */
  List<Copies> byCell(Owners.Around old, Owners.Around fresh) {
    if (old.points().isEmpty() || fresh.points().isEmpty()) {
      return List.of(this);
    }
    KdTree amongOld = new KdTree(old.offsets(), EVEN);
    KdTree amongFresh = new KdTree(fresh.offsets(), EVEN);
    Set<Copies> pairs = new LinkedHashSet<>();
    Set<Integer> loneBefore = new HashSet<>(before);
    Set<Integer> loneNow = new HashSet<>(now);
    for (int cell = 0; cell < old.points().size(); cell++) {
      KdTree.Nearest other = amongFresh.nearest(old.offsets(), cell);
      if (other.distance() <= NEAR * NEAR * squaredLength(old.offsets(), cell)
          && amongOld.nearest(fresh.offsets(), other.place()).place() == cell) {
        Copies pair = new Copies(old.points().get(cell), fresh.points().get(other.place()));
        pairs.add(pair);
        pair.before.forEach(loneBefore::remove);
        pair.now.forEach(loneNow::remove);
      }
    }
    if (!loneBefore.isEmpty() || !loneNow.isEmpty()) {
      pairs.add(this);
    }
    return List.copyOf(pairs);
  }

  private static double squaredLength(Positions offsets, int cell) {
    return IntStream.range(0, 3).mapToDouble(axis -> Math.pow(offsets.get(cell, axis), 2)).sum();
  }
}
