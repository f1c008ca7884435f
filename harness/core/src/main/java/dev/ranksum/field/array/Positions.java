package dev.ranksum.field.array;

import dev.ranksum.model.field.CellType;

/** Places in space. The variables of one mesh share one instance. */
public final class Positions {
  private final double[] coordinates;
  private final CellType type;

  /** With x, y and z of each place in turn, and the type that the file has them in. */
  public Positions(double[] coordinates, CellType type) {
    this.coordinates = coordinates;
    this.type = type;
  }

  public int size() {
    return coordinates.length / 3;
  }

  public double get(int place, int axis) {
    return coordinates[3 * place + axis];
  }

  public CellType type() {
    return type;
  }
}
