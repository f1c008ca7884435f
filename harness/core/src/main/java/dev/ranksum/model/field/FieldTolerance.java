package dev.ranksum.model.field;

/** How far a field may move: the wider of a share of what its norm says, and an amount. */
public record FieldTolerance(Norm norm, double relative, double absolute) {
  public static final FieldTolerance NONE = new FieldTolerance(Norm.CELL, 0, 0);

  public double around(double size) {
    return Math.max(relative * Math.abs(size), absolute);
  }
}
