package dev.ranksum.model.field;

import dev.ranksum.stats.Doubles;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A difference, small enough to draw: the slice through its worst cell, and its course over the
 * steps.
 *
 * @param fixed the indices that the slice has on the other axes, and its file
 * @param up of one pixel for a line
 * @param before the pixels, row by row from the lowest, as levels from 0 at {@code low} to {@link
 *     #LEVELS} at {@code high}. Where a pixel covers many cells, it shows the one that differs most
 * @param change likewise, from {@code -LEVELS} to {@code LEVELS} at {@code largestChange}
 * @param worst the pixel of the worst cell
 */
public record Picture(
    String fixed,
    Span across,
    Span up,
    double low,
    double high,
    double largestChange,
    Doubles before,
    Doubles now,
    Doubles change,
    int worst,
    @Nullable Steps steps) {
  public static final int LEVELS = 999;

  /** A pixel with a NaN, an infinity or a fill value; in {@code change}, on one side only. */
  public static final int NO_NUMBER = 1000;

  /** A pixel in which no point of a mesh lies. */
  public static final int EMPTY = 1001;

  public Picture {
    long pixels = (long) across.pixels() * up.pixels();
    if (across.pixels() < 1
        || worst < 0
        || worst >= pixels
        || Stream.of(before, now, change).anyMatch(levels -> levels.size() != pixels)) {
      throw new IllegalArgumentException("the pixels of a picture do not fit its size");
    }
  }

  /** An axis, from its first index or coordinate to its last. */
  public record Span(String name, double first, double last, int pixels) {}

  /**
   * The largest change in each step.
   *
   * @param name that of the axis, or {@code file}
   * @param width how many steps share a value
   * @param oneSided how many cells are a number on one side only
   */
  public record Steps(String name, long width, Doubles largest, Doubles oneSided) {
    public Steps {
      if (largest.size() != oneSided.size()) {
        throw new IllegalArgumentException("\"largest\" and \"one_sided\" must be equally long");
      }
    }
  }
}
