package dev.ranksum.chart.draw;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;

/** Gathers the parts of one figure. What is added later lies on top. */
public final class Canvas {
  /** Narrow enough for its text to be read on a phone. */
  public static final int WIDTH = 400;

  /** That of a figure whose text runs past the usual width. */
  private static final int WIDE = 480;

  /** The mean width of a character of a label. */
  public static final double CHARACTER = 6.6;

  /** The room that a name has for characters that are wider than that. */
  static final double SLACK = 14;

  private final List<Figure.Mark> marks = new ArrayList<>();
  private final List<Figure.Label> labels = new ArrayList<>();
  private final Set<Figure.Key> legend = new LinkedHashSet<>();

  public void mark(String style, String path, String tip) {
    marks.add(new Figure.Mark(style, path, tip));
  }

  public void line(String style, double... coordinates) {
    mark(style, Outlines.through(coordinates), "");
  }

  /** A point, and its entry in the legend. */
  public void point(String style, Outlines shape, String meaning, double x, double y, String tip) {
    mark(style, shape.at(x, y), tip);
    key(style, shape, meaning);
  }

  public void text(String style, double x, double y, String text) {
    labels.add(new Figure.Label(Math.round(x), Math.round(y), style, text, ""));
  }

  /** A user's name for something, cut to fit between the left edge and {@code right}. */
  public void name(double right, double y, String name) {
    names(right, row -> y, List.of(name), right);
  }

  /** The same for the names of several rows, which stay distinct. */
  public void names(double right, IntToDoubleFunction y, List<String> names) {
    names(right, y, names, right - SLACK);
  }

  private void names(double right, IntToDoubleFunction y, List<String> names, double room) {
    List<String> fitting = Abbreviations.of(names, Math.max(6, (int) (room / CHARACTER)));
    for (int row = 0; row < names.size(); row++) {
      String name = names.get(row);
      labels.add(
          new Figure.Label(
              Math.round(right),
              Math.round(y.applyAsDouble(row)),
              "end",
              fitting.get(row),
              fitting.get(row).equals(name) ? "" : Captions.brief(name)));
    }
  }

  /** The labels below an axis, but for those that would touch the one before. */
  public void ticks(Axis across, Map<Double, String> labels, double y) {
    double free = 0;
    for (Map.Entry<Double, String> tick : new TreeMap<>(labels).entrySet()) {
      double x = across.at(tick.getKey());
      double half = tick.getValue().length() * CHARACTER / 2;
      double middle = Math.min(x, WIDTH - half);
      if (middle - half >= free) {
        line("axis", x, y, x, y + 4);
        text("middle quiet", middle, y + 17, tick.getValue());
        free = middle + half + 10;
      }
    }
  }

  public void key(String style, Outlines shape, String meaning) {
    legend.add(new Figure.Key(style, shape.at(8, 8), meaning));
  }

  public Figure figure(String title, String caption, double height) {
    return new Figure(
        title,
        caption,
        labels.stream().anyMatch(label -> label.x() > WIDTH) ? WIDE : WIDTH,
        (int) Math.ceil(height),
        List.copyOf(marks),
        List.copyOf(labels),
        List.copyOf(legend));
  }
}
