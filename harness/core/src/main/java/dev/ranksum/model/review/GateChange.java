package dev.ranksum.model.review;

import dev.ranksum.model.Location;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One thing that a change did to the gates of some cases.
 *
 * @param metrics those that it happened to; none if it happened to the cases themselves
 * @param happened a clause that names no case and no metric
 * @param place the line that loosens, if there is one
 */
public record GateChange(
    Group group,
    List<String> cases,
    List<String> metrics,
    String happened,
    Optional<Location> place,
    Size size) {
  private static final int MOST_NAMED = 3;

  /**
   * How far an approved value has moved.
   *
   * @param factor the larger of its two values over the smaller; 0 where nothing moved
   */
  public record Size(boolean answer, double factor) {
    public static final Size NONE = new Size(false, 0);

    /** Answers come before costs. */
    public static final Comparator<Size> LARGEST_FIRST =
        Comparator.comparing(Size::answer).thenComparingDouble(Size::factor).reversed();

    /** No factor leads from zero, or across it, so such a move is the largest. */
    public static Size of(boolean answer, double before, double now) {
      double factor = before == now ? 1 : Math.max(now / before, before / now);
      return new Size(answer, factor > 0 && Double.isFinite(factor) ? factor : Double.MAX_VALUE);
    }
  }

  /** In the order in which they are told. */
  public enum Group {
    APPROVED,
    LOOSENED,
    GONE,
    /** An edit that is not shown to be harmless. */
    EDITED;

    public boolean weakens() {
      return this != APPROVED;
    }

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  public GateChange {
    cases = List.copyOf(cases);
    metrics = List.copyOf(metrics);
  }

  /** A clause that names no case. */
  public String text() {
    return (metrics.isEmpty() ? "" : Words.some(metrics, MOST_NAMED) + ": ") + happened;
  }
}
