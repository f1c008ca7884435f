package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Corners;
import dev.ranksum.field.array.Positions;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The cells that use each point of a mesh. */
final class Owners {
  private final Places places;
  private final Positions centres;

  /** For each point, where its cells start in {@link #cells}. */
  private final int[] starts;

  private final int[] cells;

  /**
   * The cells around one place. Cells with the same centre count as one.
   *
   * @param offsets from the place to each centre, which stay the same when the mesh is shifted
   * @param points the copies that each uses
   */
  record Around(Positions offsets, List<List<Integer>> points) {}

  Owners(Places places, int points, Corners corners) throws IOException {
    this.places = places;
    centres = corners.centres();
    starts = new int[points + 1];
    corners.forEach((point, cell) -> starts[point]++);
    Arrays.parallelPrefix(starts, Math::addExact);
    cells = new int[starts[points]];
    corners.forEach((point, cell) -> cells[--starts[point]] = cell);
  }

  Around around(int place) {
    Map<List<Double>, Set<Integer>> byOffset = new LinkedHashMap<>();
    for (int point : places.points(place)) {
      for (int at = starts[point]; at < starts[point + 1]; at++) {
        List<Double> offset =
            List.of(
                offset(cells[at], place, 0),
                offset(cells[at], place, 1),
                offset(cells[at], place, 2));
        byOffset.computeIfAbsent(offset, unused -> new TreeSet<>()).add(point);
      }
    }
    return new Around(
        new Positions(
            byOffset.keySet().stream()
                .flatMap(List::stream)
                .mapToDouble(Double::doubleValue)
                .toArray(),
            centres.type()),
        byOffset.values().stream().map(List::copyOf).toList());
  }

  private double offset(int cell, int place, int axis) {
    return Order.coordinate(centres, cell, axis)
        - Order.coordinate(places.positions(), place, axis);
  }
}
