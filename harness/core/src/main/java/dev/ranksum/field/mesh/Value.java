package dev.ranksum.field.mesh;

import dev.ranksum.field.array.Cells;
import java.util.Arrays;

/** The value of one cell, with the rest that a wide integer leaves. NaN and then fill sort last. */
record Value(double number, short rest) implements Comparable<Value> {
  record Pair(Value before, Value now) {}

  /**
   * Sets each value against the nearest one on the other side, and gives the pair that lies
   * farthest apart. It sorts both arrays, so that their order decides no tie.
   */
  static Pair worstPair(Value[] before, Value[] now) {
    if (before.length == 1 && now.length == 1) {
      return new Pair(before[0], now[0]);
    }
    Arrays.sort(before);
    Arrays.sort(now);
    Value lost = farthest(before, now);
    Value gained = farthest(now, before);
    Value forLost = lost.nearest(now);
    Value forGained = gained.nearest(before);
    return lost.distance(forLost) > gained.distance(forGained)
        ? new Pair(lost, forLost)
        : new Pair(forGained, gained);
  }

  private static Value farthest(Value[] values, Value[] others) {
    Value farthest = values[0];
    double most = 0;
    for (Value value : values) {
      double distance = value.distance(value.nearest(others));
      if (distance > most) {
        most = distance;
        farthest = value;
      }
    }
    return farthest;
  }

  private Value nearest(Value[] sorted) {
    int at = Arrays.binarySearch(sorted, this);
    if (at >= 0) {
      return sorted[at];
    }
    Value below = sorted[Math.max(0, -at - 2)];
    Value above = sorted[Math.min(sorted.length - 1, -at - 1)];
    return distance(below) <= distance(above) ? below : above;
  }

  /** Only equal values are 0 apart, so that even the sign of a zero shows. */
  private double distance(Value other) {
    if (compareTo(other) == 0) {
      return 0;
    }
    double distance = Math.abs(number - other.number + (rest - other.rest));
    return Double.isNaN(distance)
        ? Double.POSITIVE_INFINITY
        : Math.max(Double.MIN_VALUE, Math.min(distance, Double.MAX_VALUE));
  }

  @Override
  public int compareTo(Value other) {
    int order = Double.compare(number, other.number);
    if (order == 0) {
      order = Boolean.compare(Cells.isFill(number), Cells.isFill(other.number));
    }
    return order == 0 ? Short.compare(rest, other.rest) : order;
  }
}
