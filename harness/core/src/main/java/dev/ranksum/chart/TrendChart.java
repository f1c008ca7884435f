package dev.ranksum.chart;

import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Plot;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Trend;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.Slope;
import dev.ranksum.text.Numbers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A metric over the runs of its history. */
public final class TrendChart {
  private static final int SPARK_WIDTH = 80;
  private static final int SPARK_HEIGHT = 18;

  private TrendChart() {}

  public static Figure of(String subject, MetricResult metric, Trend trend) {
    List<Trend.Point> points = trend.points();
    Map<Double, String> ticks = new HashMap<>();
    IntStream.range(0, points.size()).forEach(i -> ticks.put((double) i, trend.nameOf(i)));
    Double baseline = metric.baseline();
    double band = baseline == null ? 0 : metric.band().around(baseline);
    Plot plot =
        new Plot(
            new Axis(-0.5, points.size() - 0.5, false, Plot.LEFT, Plot.RIGHT),
            ticks,
            "runs, oldest first",
            DoubleStream.concat(
                trend.values().stream(),
                baseline == null
                    ? DoubleStream.empty()
                    : DoubleStream.of(baseline - band, baseline + band)),
            metric);
    if (baseline != null && band > 0) {
      plot.canvas.mark(
          "band",
          Outlines.box(
              Plot.LEFT,
              plot.y(baseline + band),
              Plot.RIGHT - Plot.LEFT,
              plot.y(baseline - band) - plot.y(baseline + band)),
          "");
      plot.canvas.key("band", Outlines.SQUARE, "today's band");
    }
    Optional<Slope> slope = trend.slope(metric);
    slope.ifPresent(
        line -> {
          plot.canvas.line(
              "change",
              plot.x(0),
              plot.y(line.first()),
              plot.x(points.size() - 1),
              plot.y(line.last()));
          plot.canvas.key("change", Outlines.DASH, "trend");
        });
    for (int start : slope.isPresent() ? List.<Integer>of() : trend.changePoints()) {
      double x = plot.x(start - 0.5);
      plot.canvas.mark(
          "change",
          Outlines.through(x, Plot.TOP, x, Plot.BOTTOM),
          "change point before " + trend.nameOf(start));
      plot.canvas.key("change", Outlines.POLE, "change point");
    }
    plot.canvas.line(
        "line now",
        IntStream.range(0, points.size())
            .boxed()
            .flatMapToDouble(i -> DoubleStream.of(plot.x(i), plot.y(points.get(i).value())))
            .toArray());
    String unit = metric.definition().unit();
    int digits =
        Math.max(
            4, 1 + Numbers.digitsToTellApart(trend.values().min(), trend.values().max(), unit));
    for (int i = 0; i < points.size(); i++) {
      Trend.Point point = points.get(i);
      String tip =
          point.name()
              + ", "
              + point.started()
              + ": "
              + Captions.quantity(point.value(), unit, digits);
      if (point.approval() == null) {
        plot.canvas.point(
            "dot now", Outlines.CIRCLE, "a run", plot.x(i), plot.y(point.value()), tip);
      } else {
        plot.canvas.point(
            "approved",
            Outlines.DIAMOND,
            "approved",
            plot.x(i),
            plot.y(point.value()),
            tip + "; approved: " + Captions.brief(point.approval()));
      }
    }
    return plot.figure(subject + " over commits", trend.describe(metric));
  }

  /** The bare line, in a box for a table's cell. */
  public static String spark(Trend trend) {
    Doubles values = trend.values();
    Axis up = Axis.linear(values.stream().summaryStatistics(), SPARK_HEIGHT - 1, 1);
    return Outlines.through(
        IntStream.range(0, values.size())
            .boxed()
            .flatMapToDouble(
                i ->
                    DoubleStream.of(
                        (double) i * SPARK_WIDTH / (values.size() - 1), up.at(values.get(i))))
            .toArray());
  }
}
