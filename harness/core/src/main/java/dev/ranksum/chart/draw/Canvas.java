package dev.ranksum.chart.draw;

import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers the parts of one figure. What is added later lies on top. */
public final class Canvas {
  public static final int WIDTH = 480;

  /** The mean width of a character of a label. */
  public static final double CHARACTER = 6.6;

  private final List<Figure.Mark> marks = new ArrayList<>();
  private final List<Figure.Label> labels = new ArrayList<>();
  private final Set<Figure.Key> legend = new LinkedHashSet<>();

  public void mark(String style, String path, String tip) {
    marks.add(new Figure.Mark(style, path, tip));
  }

  public void line(String style, double... coordinates) {
    mark(style, Shape.through(coordinates), "");
  }

  /** A point, and its entry in the legend. */
  public void point(String style, Shape shape, String meaning, double x, double y, String tip) {
    mark(style, shape.at(x, y), tip);
    key(style, shape, meaning);
  }

  public void text(String style, double x, double y, String text) {
    labels.add(new Figure.Label(Math.round(x), Math.round(y), style, text, ""));
  }

  /** A user's name for something, cut to fit between the left edge and {@code right}. */
  public void name(double right, double y, String name) {
    String fitting = Words.shortened(name, Math.max(6, (int) (right / CHARACTER)));
    labels.add(
        new Figure.Label(
            Math.round(right),
            Math.round(y),
            "end",
            fitting,
            fitting.equals(name) ? "" : Captions.brief(name)));
  }

  public void key(String style, Shape shape, String meaning) {
    legend.add(new Figure.Key(style, shape.at(8, 8), meaning));
  }

  public Figure figure(String title, String caption, double height) {
    return new Figure(
        title,
        caption,
        (int) Math.ceil(height),
        List.copyOf(marks),
        List.copyOf(labels),
        List.copyOf(legend));
  }
}
