package dev.ranksum.chart.field;

import dev.ranksum.chart.draw.Canvas;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.model.field.Picture;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A slice as coloured cells, beside a scale. Both sides have the same one. */
record PlaneSlice(Picture picture) {
  private static final int TONES = 16;
  private static final int CHANGE_TONES = 8;
  private static final double LEFT = 58;
  private static final double RIGHT = 372;
  private static final double TOP = 10;
  private static final double LOWEST = 150;
  private static final double HIGHEST = RIGHT - LEFT;
  private static final double BAR = RIGHT + 12;
  private static final double BAR_WIDTH = 14;

  Figure side(String title, Doubles levels) {
    Canvas canvas =
        cells(
            levels,
            level -> "tone" + level * TONES / (Picture.LEVELS + 1),
            "NaN, infinite or fill");
    int digits = Math.max(4, Numbers.digitsToTellApart(picture.low(), picture.high(), "") + 1);
    scale(
        canvas,
        IntStream.range(0, picture.low() == picture.high() ? 1 : TONES)
            .mapToObj(tone -> "tone" + tone)
            .toList(),
        picture.low(),
        picture.high(),
        digits);
    return canvas.figure(title, "", bottom() + 38);
  }

  Figure difference(String title, String caption) {
    Canvas canvas = cells(picture.change(), PlaneSlice::changeStyle, "a number on one side only");
    if (picture.largestChange() > 0) {
      scale(
          canvas,
          IntStream.rangeClosed(-CHANGE_TONES, CHANGE_TONES)
              .mapToObj(tone -> changeStyle(tone * Picture.LEVELS / CHANGE_TONES))
              .toList(),
          -picture.largestChange(),
          picture.largestChange(),
          2);
    }
    int width = picture.across().pixels();
    canvas.mark(
        "ring",
        Outlines.ring(
            x(picture.worst() % width + 0.5),
            y(Math.floorDiv(picture.worst(), width) + 0.5),
            Math.max(9, Math.min(30, x(1) - x(0)))),
        "");
    return canvas.figure(title, caption, bottom() + 38);
  }

  private static String changeStyle(int level) {
    return level == 0
        ? "equal"
        : (level > 0 ? "rise" : "fall")
            + " depth"
            + (Math.abs(level) * CHANGE_TONES + Picture.LEVELS - 1) / Picture.LEVELS;
  }

  /** One path for each style, in which a run of equal cells is one box. */
  private Canvas cells(Doubles levels, IntFunction<String> styleOf, String noNumber) {
    IntFunction<String> style =
        pixel ->
            levels.get(pixel) == Picture.EMPTY
                ? ""
                : levels.get(pixel) == Picture.NO_NUMBER
                    ? "nonumber"
                    : styleOf.apply((int) levels.get(pixel));
    Map<String, StringBuilder> paths = new TreeMap<>();
    int width = picture.across().pixels();
    for (int row = 0; row < picture.up().pixels(); row++) {
      int from = 0;
      for (int to = 1; to <= width; to++) {
        String run = style.apply(row * width + from);
        if (to == width || !style.apply(row * width + to).equals(run)) {
          paths
              .computeIfAbsent(run, unused -> new StringBuilder())
              .append(Outlines.box(x(from), y(row + 1), x(to) - x(from), y(row) - y(row + 1)));
          from = to;
        }
      }
    }
    paths.remove("");
    Canvas canvas = new Canvas();
    paths.forEach((name, path) -> canvas.mark("cells " + name, path.toString(), ""));
    if (paths.containsKey("nonumber")) {
      canvas.key("nonumber", Outlines.SQUARE, noNumber);
    }
    canvas.mark("axis", Outlines.box(LEFT, TOP, RIGHT - LEFT, bottom() - TOP), "");
    canvas.text("quiet", LEFT, bottom() + 15, end(picture.across().first()));
    canvas.text("end quiet", RIGHT, bottom() + 15, end(picture.across().last()));
    canvas.text(
        "middle quiet",
        (LEFT + RIGHT) / 2,
        bottom() + 28,
        Words.shortened(picture.across().name(), 40));
    canvas.text("end quiet", LEFT - 5, bottom(), end(picture.up().first()));
    canvas.text("end quiet", LEFT - 5, TOP + 9, end(picture.up().last()));
    canvas.name(LEFT - 5, (TOP + bottom()) / 2 + 4, picture.up().name());
    return canvas;
  }

  private void scale(Canvas canvas, List<String> styles, double low, double high, int digits) {
    double step = (bottom() - TOP) / styles.size();
    for (int i = 0; i < styles.size(); i++) {
      canvas.mark(
          "cells " + styles.get(i),
          Outlines.box(BAR, bottom() - (i + 1) * step, BAR_WIDTH, step),
          "");
    }
    canvas.mark("axis", Outlines.box(BAR, TOP, BAR_WIDTH, bottom() - TOP), "");
    double right = BAR + BAR_WIDTH + 4;
    canvas.text(
        "quiet", right, (TOP + bottom()) / 2 + 4, Numbers.quantity(low / 2 + high / 2, "", digits));
    if (low < high) {
      canvas.text("quiet", right, TOP + 9, Numbers.quantity(high, "", digits));
      canvas.text("quiet", right, bottom(), Numbers.quantity(low, "", digits));
    }
  }

  private static String end(double place) {
    return Numbers.quantity(place, "", 3);
  }

  /** On the grid of the paths' digits, so that neighbours leave no gap. */
  private double x(double column) {
    return Math.rint(10 * (LEFT + (RIGHT - LEFT) * column / picture.across().pixels())) / 10;
  }

  private double y(double row) {
    return Math.rint(10 * (bottom() - (bottom() - TOP) * row / picture.up().pixels())) / 10;
  }

  private double bottom() {
    double aspect =
        (picture.up().last() - picture.up().first())
            / (picture.across().last() - picture.across().first());
    return TOP + (aspect > 0 ? Math.max(LOWEST, Math.min(HIGHEST, HIGHEST * aspect)) : LOWEST);
  }
}
