package dev.ranksum.chart.path;

import dev.ranksum.chart.draw.Canvas;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Rows;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Chooses the figures of a case's critical path, and draws its efficiency. */
public final class PathFigures {
  private static final List<String> FACTORS =
      List.of("efficiency", "balance", "serialisation", "transfer");

  /** The path of one revision. */
  record Side(boolean isNow, CriticalPath path) {
    String name() {
      return isNow ? "now" : "before";
    }
  }

  private PathFigures() {}

  /** The timeline, and then the efficiency. None if both sides have one thread on one rank. */
  public static List<Figure> of(CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> metric.role() == Role.CRITICAL_PATH && metric.breakdown().path() != null)
        .findFirst()
        .map(metric -> of(sidesOf(metric)))
        .orElse(List.of());
  }

  static List<Figure> of(List<Side> sides) {
    return sides.stream().allMatch(side -> side.path().timeline() == null)
        ? List.of()
        : List.of(TimelineChart.of(sides), efficiency(sides));
  }

  private static List<Side> sidesOf(MetricResult metric) {
    return Stream.of(
            Optional.ofNullable(metric.baselineBreakdown().path())
                .map(path -> new Side(false, path)),
            Optional.ofNullable(metric.breakdown().path()).map(path -> new Side(true, path)))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Figure efficiency(List<Side> sides) {
    boolean both = sides.size() > 1;
    Rows rows = new Rows(FACTORS, both ? 34 : 24, DoubleStream.of(0, 100), "%", "of the ideal");
    Canvas canvas = rows.canvas;
    for (Side side : sides) {
      CriticalPath.Efficiency of = side.path().efficiency();
      double[] values = {of.overall(), of.balance(), of.serialisation(), of.transfer()};
      String style = "solid " + side.name();
      for (int row = 0; row < values.length; row++) {
        double middle = rows.y(row) + (!both ? 0 : side.isNow() ? 6.5 : -6.5);
        String share = percent(values[row]);
        rows.bar(
            style,
            0,
            100 * values[row],
            middle,
            11,
            FACTORS.get(row) + " " + side.name() + ": " + share);
        rows.value(!side.isNow() ? "quiet" : row == 0 ? "strong" : "", middle, share);
      }
      if (both) {
        canvas.key(style, Outlines.SQUARE, side.isNow() ? "now (below)" : "before (above)");
      }
    }
    return rows.figure(
        "Parallel efficiency",
        "The efficiency is the product of the other three. Balance falls where some ranks or threads"
            + " have more work than others, serialisation where they wait for each other in turn,"
            + " and transfer where they wait for the network."
            + (sides.stream().anyMatch(side -> side.path().spentOn(PathShare.Use.UNFOLLOWED) > 0)
                ? " Waiting within what is not followed is not seen, so the true figures may be lower."
                : ""));
  }

  /** What is neither all nor nothing is not rounded to these. */
  static String percent(double share) {
    boolean nearAnEnd = (share > 0 && share < 0.1) || (share > 0.99 && share < 0.9995);
    return String.format(Locale.ROOT, nearAnEnd ? "%.1f %%" : "%.0f %%", 100 * share);
  }
}
