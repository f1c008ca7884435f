package dev.ranksum.chart.field;

import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Plot;
import dev.ranksum.model.field.Picture;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** A slice of one axis, as curves. */
record LineSlice(Picture picture) {
  Figure sides(String other) {
    DoubleUnaryOperator value =
        level ->
            picture.low() * (1 - level / Picture.LEVELS)
                + picture.high() * (level / Picture.LEVELS);
    Plot plot = plot(DoubleStream.of(picture.low(), picture.high()), "value");
    curve(plot, "line before", picture.before(), value);
    curve(plot, "line now", picture.now(), value);
    plot.canvas.key("line before", Outlines.DASH, other);
    plot.canvas.key("line now", Outlines.DASH, "Now");
    return plot.figure("Both sides", "");
  }

  Figure difference(String title, String caption) {
    DoubleUnaryOperator value = level -> picture.largestChange() * (level / Picture.LEVELS);
    Doubles levels = picture.change();
    Plot plot =
        plot(
            DoubleStream.concat(
                DoubleStream.of(0), levels.stream().filter(LineSlice::isNumber).map(value)),
            "difference");
    curve(plot, "line now", levels, value);
    for (int pixel = 0; pixel < levels.size(); pixel++) {
      if (levels.get(pixel) == Picture.NO_NUMBER) {
        plot.canvas.point(
            "disturbed",
            Outlines.CROSS,
            "a number on one side only",
            plot.x(place(pixel)),
            plot.y(0),
            "");
      }
    }
    double worst = levels.get(picture.worst());
    plot.canvas.mark(
        "ring",
        Outlines.ring(
            plot.x(place(picture.worst())),
            plot.y(isNumber(worst) ? value.applyAsDouble(worst) : 0),
            9),
        "");
    return plot.figure(title, caption);
  }

  private Plot plot(DoubleStream values, String title) {
    Picture.Span span = picture.across();
    Axis across =
        Axis.linear(
            DoubleStream.of(span.first(), span.last()).summaryStatistics(), Plot.LEFT, Plot.RIGHT);
    boolean indices =
        Numbers.isWhole(span.first()) && span.last() - span.first() >= span.pixels() - 1;
    return new Plot(
        across,
        across.ticks(indices ? "count" : ""),
        Words.shortened(span.name(), 40),
        Axis.linear(values.summaryStatistics(), Plot.BOTTOM, Plot.TOP),
        "",
        title);
  }

  /** It has a gap where there is no number. */
  private void curve(Plot plot, String style, Doubles levels, DoubleUnaryOperator value) {
    DoubleStream.Builder points = DoubleStream.builder();
    for (int pixel = 0; pixel <= levels.size(); pixel++) {
      if (pixel == levels.size() || levels.get(pixel) == Picture.NO_NUMBER) {
        double[] run = points.build().toArray();
        if (run.length > 0) {
          plot.canvas.line(style, run);
        }
        points = DoubleStream.builder();
      } else if (isNumber(levels.get(pixel))) {
        points.add(plot.x(place(pixel))).add(plot.y(value.applyAsDouble(levels.get(pixel))));
      }
    }
  }

  private double place(int pixel) {
    Picture.Span span = picture.across();
    return span.first() + (span.last() - span.first()) * pixel / Math.max(1, span.pixels() - 1);
  }

  private static boolean isNumber(double level) {
    return level <= Picture.LEVELS;
  }
}
