package dev.ranksum.field.compare;

import dev.ranksum.model.field.FieldTolerance;

/** How far one cell may move before it counts as differing. */
record Allowed(double relative, double absolute) {
  /** A decimal band is not exact in binary, so a cell on its very edge gets a little room. */
  static final double EDGE = 1 + 1e-12;

  /** Under a norm of the whole field, every cell that is not equal counts. */
  static Allowed of(FieldTolerance tolerance, double largest) {
    return switch (tolerance.norm()) {
      case CELL -> new Allowed(EDGE * tolerance.relative(), EDGE * tolerance.absolute());
      case MAX -> new Allowed(0, EDGE * tolerance.around(largest));
      case L1, L2 -> new Allowed(0, 0);
    };
  }

  boolean covers(double before, double size) {
    // The test that mostly holds comes first, so that the processor can foresee the outcome.
    return size <= relative * Math.abs(before) || size <= absolute;
  }
}
