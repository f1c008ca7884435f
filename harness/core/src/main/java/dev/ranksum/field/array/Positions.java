package dev.ranksum.field.array;

import dev.ranksum.model.field.CellType;
import java.util.Optional;

/** Places in space. The variables of one mesh share one instance. */
public final class Positions {
  private final double[] coordinates;
  private final CellType type;
  private final Optional<Corners> corners;

  /** With x, y and z of each place in turn, and the type that the file has them in. */
  public Positions(double[] coordinates, CellType type) {
    this(coordinates, type, Optional.empty());
  }

  public Positions(double[] coordinates, CellType type, Optional<Corners> corners) {
    this.corners = corners;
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

  /** For the points of a mesh, the cells that they belong to. */
  public Optional<Corners> corners() {
    return corners;
  }
}
