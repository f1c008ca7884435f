package dev.ranksum.model.field;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a field differs from its reference. */
public sealed interface Difference {
  /** Every cell is equal. */
  record None() implements Difference {}

  /**
   * The reference cannot be had. The cause has the way out.
   *
   * @param unfetched whether it is known to exist, and only has to be fetched
   */
  record Unavailable(String cause, boolean unfetched) implements Difference {
    public Unavailable(String cause) {
      this(cause, false);
    }
  }

  /** The variable lies in other files than before. */
  record OtherFiles(List<String> gone, List<String> added) implements Difference {}

  /** With the file's name if the variable lies in several, and else an empty one. */
  record OtherShape(String file, String before, String now) implements Difference {}

  /**
   * The points or cells of a mesh are not where they were.
   *
   * @param at a place that only one side has
   */
  record OtherMesh(String file, int before, int now, String at, boolean inNow)
      implements Difference {}

  /**
   * Some cells are not equal.
   *
   * @param differing those beyond the tolerance; under a norm of the whole field, those that are
   *     not equal
   * @param oneSided those of them that are a NaN, infinite or a fill value on one side only
   * @param worst a one-sided cell if there is one
   * @param relative the largest share of its reference by which a differing cell moved; infinite
   *     from zero
   * @param rounding whether the differences are as small as rounding would make them
   * @param scale the reference's own norms
   * @param firstStep the first step or file with a differing cell; empty if there are no steps
   */
  record InCells(
      boolean tolerated,
      FieldTolerance tolerance,
      CellType type,
      long cells,
      long differing,
      long oneSided,
      Spot worst,
      double relative,
      boolean rounding,
      Norms norms,
      Norms scale,
      String firstStep,
      @Nullable Picture picture)
      implements Difference {
    public InCells with(@Nullable Picture other) {
      return new InCells(
          tolerated, tolerance, type, cells, differing, oneSided, worst, relative, rounding, norms,
          scale, firstStep, other);
    }
  }

  /**
   * One cell.
   *
   * @param at its indices or coordinates, and its file if there are several; empty for a scalar
   * @param change exact also where the values are integers beyond a double's digits; NaN if it is
   *     one-sided
   */
  record Spot(String at, double before, double now, double change) {
    /** Beyond this share of its value, a cell was near zero, and only the amount says anything. */
    public static final double WIDEST_SHARE = 10;
  }

  /** The mean size, the root mean square, and the largest size. */
  record Norms(double l1, double l2, double max) {
    public double of(Norm norm) {
      return switch (norm) {
        case L1 -> l1;
        case L2 -> l2;
        case CELL, MAX -> max;
      };
    }
  }

  default boolean passes() {
    return this instanceof None || (this instanceof InCells cells && cells.tolerated());
  }
}
