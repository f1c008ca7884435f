package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Positions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The distinct places of a mesh, in the order of z, y and x, each with the points that lie there.
 *
 * <p>The points are split wherever a gap along an axis is wider than rounding explains. Rounding
 * thus changes neither the places nor their order.
 */
final class Places {
  private static final int ULPS = 8;

  private final int[] points;
  private final int[] starts;
  private final Positions positions;
  private final Positions all;
  private @Nullable Owners owners;

  /** With the relative precision of the coordinates. */
  Places(Positions all, double epsilon) {
    this.all = all;
    Splitter splitter = new Splitter(all, tolerances(all, epsilon));
    if (all.size() > 0) {
      splitter.split(0, all.size(), 2, 1);
    }
    points = splitter.order.points();
    starts = Arrays.copyOf(splitter.starts, splitter.places + 1);
    double[] lowest = new double[3 * splitter.places];
    Arrays.fill(lowest, Double.POSITIVE_INFINITY);
    for (int place = 0; place < splitter.places; place++) {
      for (int copy = 0; copy < copies(place); copy++) {
        for (int axis = 0; axis < 3; axis++) {
          int at = 3 * place + axis;
          lowest[at] = Math.min(lowest[at], all.get(point(place, copy), axis));
        }
      }
    }
    positions = new Positions(lowest, all.type());
  }

  Positions positions() {
    return positions;
  }

  int size() {
    return starts.length - 1;
  }

  int copies(int place) {
    return starts[place + 1] - starts[place];
  }

  List<Integer> points(int place) {
    return copies(place) == 1
        ? List.of(point(place, 0))
        : Arrays.stream(points, starts[place], starts[place + 1]).boxed().toList();
  }

  /** Empty for places that are no corners. They are read when they are first needed. */
  Optional<Owners.Around> cellsAround(int place) throws IOException {
    if (owners == null && all.corners().isPresent()) {
      owners = new Owners(this, all.size(), all.corners().get());
    }
    return Optional.ofNullable(owners).map(known -> known.around(place));
  }

  private int point(int place, int copy) {
    return points[starts[place] + copy];
  }

  /**
   * Each axis has its own, so that a thin shell keeps its layers. An axis on which the mesh is flat
   * may still hold the noise of a calculation with the others.
   */
  private static double[] tolerances(Positions all, double epsilon) {
    double[] reach = new double[3];
    for (int point = 0; point < all.size(); point++) {
      for (int axis = 0; axis < 3; axis++) {
        double size = Math.abs(all.get(point, axis));
        if (size < Order.FAR && size > reach[axis]) {
          reach[axis] = size;
        }
      }
    }
    double noise = Math.ulp(1.0) * Math.max(reach[0], Math.max(reach[1], reach[2]));
    return Arrays.stream(reach).map(size -> ULPS * Math.max(epsilon * size, noise)).toArray();
  }

  private static final class Splitter {
    private final Order order;
    private final double[] tolerances;
    private final int[] starts;
    private int places;

    Splitter(Positions all, double[] tolerances) {
      this.tolerances = tolerances;
      order = new Order(all);
      starts = new int[all.size() + 1];
    }

    void split(int from, int to, int axis, double scale) {
      if (to - from == 1 || (axis < 0 && coincide(from, to, scale))) {
        starts[++places] = to;
      } else if (axis < 0) {
        // A chain of close points is the fine part of a graded mesh, and must not become one place.
        // The scale reaches 0 within a dozen rounds.
        split(from, to, 2, scale * scale / 2);
      } else {
        order.sort(from, to, axis);
        int start = from;
        for (int next = from + 1; next <= to; next++) {
          if (next == to
              || order.coordinate(next, axis) - order.coordinate(next - 1, axis)
                  > scale * tolerances[axis]) {
            split(start, next, axis - 1, scale);
            start = next;
          }
        }
      }
    }

    private boolean coincide(int from, int to, double scale) {
      for (int axis = 0; axis < 3; axis++) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int rank = from; rank < to; rank++) {
          low = Math.min(low, order.coordinate(rank, axis));
          high = Math.max(high, order.coordinate(rank, axis));
        }
        if (high - low > scale * tolerances[axis]) {
          return false;
        }
      }
      return true;
    }
  }
}
