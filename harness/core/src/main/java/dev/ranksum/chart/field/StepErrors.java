package dev.ranksum.chart.field;

import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Plot;
import dev.ranksum.model.field.Picture;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A field's largest difference in each step. Rounding grows slowly from the start, and a fault
 * comes at once.
 */
final class StepErrors {
  private static final int MOST_POINTS = 60;

  private StepErrors() {}

  static Figure of(Picture.Steps steps, String first) {
    Doubles errors = steps.largest();
    DoubleSummaryStatistics positive =
        errors.stream().filter(error -> error > 0).summaryStatistics();
    Axis fitting = Axis.fitting(positive, Plot.BOTTOM, Plot.TOP);
    Axis up =
        positive.getCount() > 0 && fitting.logarithmic()
            ? fitting
            : Axis.linear(
                DoubleStream.of(0, errors.max()).summaryStatistics(), Plot.BOTTOM, Plot.TOP);
    Axis across =
        Axis.linear(
            DoubleStream.of(0, (double) ((errors.size() - 1) * steps.width())).summaryStatistics(),
            Plot.LEFT,
            Plot.RIGHT);
    Plot plot =
        new Plot(
            across,
            across.ticks("count"),
            Words.shortened(steps.name(), 40),
            up,
            "",
            "largest difference");
    IntToDoubleFunction x = bin -> plot.x((double) (bin * steps.width()));
    plot.canvas.line(
        "line now",
        IntStream.range(0, errors.size())
            .boxed()
            .flatMapToDouble(bin -> DoubleStream.of(x.applyAsDouble(bin), plot.y(errors.get(bin))))
            .toArray());
    for (int bin = 0; bin < errors.size(); bin++) {
      double error = errors.get(bin);
      String tip = steps.name() + "=" + bin * steps.width() + ": " + Numbers.quantity(error, "");
      if (steps.oneSided().get(bin) > 0) {
        plot.canvas.point(
            "disturbed",
            Outlines.CROSS,
            "has a number on one side only",
            x.applyAsDouble(bin),
            plot.y(error),
            tip);
      } else if (errors.size() <= MOST_POINTS) {
        plot.canvas.point(
            error == 0 ? "dot before" : "dot now",
            Outlines.CIRCLE,
            error == 0 ? "equal" : "not equal",
            x.applyAsDouble(bin),
            plot.y(error),
            tip);
      }
    }
    return plot.figure(
        steps.name().equals("file") ? "The error over the files" : "The error over the steps",
        "The first that differs: " + first + ".");
  }
}
