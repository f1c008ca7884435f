package dev.ranksum.chart.draw;

import java.util.List;
import java.util.stream.DoubleStream;

/** The frame of a figure with named rows above one axis of values. */
public final class Rows {
  private static final double TOP = 6;
  private static final double WIDEST_NAME = 147;
  private static final double FOR_VALUES = 64;

  public final Canvas canvas = new Canvas();
  private final Axis axis;
  private final double rowHeight;
  private final double bottom;

  public Rows(
      List<String> names, double rowHeight, DoubleStream values, String unit, String axisTitle) {
    this.rowHeight = rowHeight;
    double left = widthOf(names);
    bottom = TOP + names.size() * rowHeight;
    axis = Axis.linear(values.summaryStatistics(), left + 10, Canvas.WIDTH - FOR_VALUES);
    canvas.names(left, row -> y(row) + 4, names);
    Ticks ticks = Ticks.of(axis, unit, axisTitle);
    ticks
        .labels()
        .keySet()
        .forEach(
            value -> canvas.line(value == 0 ? "axis" : "grid", x(value), TOP, x(value), bottom));
    canvas.ticks(axis, ticks.labels(), bottom);
    canvas.line("axis", axis.from(), bottom, axis.to(), bottom);
    canvas.text("middle quiet", (axis.from() + axis.to()) / 2, bottom + 33, ticks.title());
  }

  public static double widthOf(List<String> names) {
    return Math.min(
        WIDEST_NAME,
        Canvas.SLACK
            + 1
            + Canvas.CHARACTER * names.stream().mapToInt(String::length).max().orElse(0));
  }

  public double x(double value) {
    return axis.at(value);
  }

  /** The middle of a row. */
  public double y(int row) {
    return TOP + (row + 0.5) * rowHeight;
  }

  /** A bar that stays visible however short it is. */
  public void bar(
      String style, double from, double to, double middle, double thickness, String tip) {
    double width = Math.max(from == to ? 0 : 1, Math.abs(x(to) - x(from)));
    canvas.mark(
        style, Outlines.box(x(Math.min(from, to)), middle - thickness / 2, width, thickness), tip);
  }

  /** A number at the right edge. */
  public void value(String style, double middle, String text) {
    canvas.text(("end " + style).strip(), Canvas.WIDTH - 2, middle + 4, text);
  }

  public Figure figure(String title, String caption) {
    return canvas.figure(title, caption, bottom + 38);
  }
}
