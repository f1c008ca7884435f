package dev.ranksum.chart.code;

import static java.util.Objects.requireNonNull;

import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Plot;
import dev.ranksum.explain.growth.GrowthStory;
import dev.ranksum.explain.growth.SizeWords;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.growth.LawFinder;
import dev.ranksum.stats.growth.Term;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A predicted count along one axis, before and now, from the smallest case to the target. */
public final class GrowthCurves {
  private static final int MOST_COUNTS = 3;
  private static final int STEPS = 60;

  private final MetricResult metric;
  private final Forecast now;
  private final int axis;

  /** The sizes that differ on this axis alone. */
  private final List<Doubles> row;

  private GrowthCurves(MetricResult metric, Forecast now, int axis) {
    this.metric = metric;
    this.now = now;
    this.axis = axis;
    row = LawFinder.row(now.sizes(), axis).stream().map(now.sizes()::get).toList();
  }

  /** The counts that moved come first, and then those that are largest. */
  public static Stream<Figure> of(CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> forecastOf(metric).filter(one -> one.counts().max() > 0).isPresent())
        .sorted(
            Comparator.comparing((MetricResult metric) -> !metric.moved())
                .thenComparing(metric -> metric.key().reduce() != Reduce.SUM)
                .thenComparingDouble(metric -> -metric.samples().median()))
        .limit(MOST_COUNTS)
        .flatMap(
            metric -> {
              Forecast now = forecastOf(metric).orElseThrow();
              return IntStream.range(0, now.axes().size())
                  .mapToObj(axis -> new GrowthCurves(metric, now, axis).figure());
            });
  }

  private static Optional<Forecast> forecastOf(MetricResult metric) {
    return Optional.ofNullable(metric.breakdown().growth())
        .map(
            own ->
                metric
                    .reasonsOf(Reason.AddsGrowth.class)
                    .findFirst()
                    .map(added -> own.reaching(requireNonNull(metric.current()), added.law()))
                    .orElse(own));
  }

  private Figure figure() {
    Optional<Forecast> before =
        Optional.ofNullable(metric.baselineBreakdown().growth())
            .filter(one -> one.axes().equals(now.axes()));
    double target = now.target().get(axis);
    Axis across =
        Axis.logarithmic(
            DoubleStream.of(row.get(0).get(axis), target).summaryStatistics(),
            Plot.LEFT,
            Plot.RIGHT);
    Axis up =
        Axis.logarithmic(
            Stream.concat(before.stream(), Stream.of(now))
                .flatMapToDouble(one -> path().mapToDouble(size -> valueAt(one, size)))
                .summaryStatistics(),
            Plot.BOTTOM,
            Plot.TOP);
    Map<Double, String> ticks = new TreeMap<>();
    across.ticks("count").keySet().forEach(tick -> ticks.put(tick, SizeWords.number(tick)));
    String name = now.axes().get(axis);
    String count = GrowthStory.countOf(metric.key());
    Plot plot = new Plot(across, ticks, name + ", log scale", up, unit(), count);
    before.ifPresent(one -> draw(plot, one, "before"));
    draw(plot, now, "now");
    Doubles end = along(target);
    plot.canvas.point(
        metric.red() ? "rise" : "dot now",
        metric.red() ? Outlines.TRIANGLE : Outlines.SQUARE,
        "predicted",
        plot.x(target),
        plot.y(valueAt(now, end)),
        tip(end, valueAt(now, end)));
    return plot.figure(
        "Growth of " + count + " with " + name,
        "The dots are counted, and the lines are their laws, up to "
            + SizeWords.size(now.axes(), end)
            + ". A steeper line is a higher power.");
  }

  private void draw(Plot plot, Forecast forecast, String side) {
    plot.canvas.line(
        "line " + side,
        path()
            .flatMapToDouble(
                size -> DoubleStream.of(plot.x(size.get(axis)), plot.y(valueAt(forecast, size))))
            .toArray());
    plot.canvas.key("line " + side, Outlines.DASH, side);
    for (Doubles size : row) {
      int index = forecast.sizes().indexOf(size);
      double count = index < 0 ? 0 : forecast.counts().get(index);
      if (count > 0) {
        plot.canvas.point(
            "dot " + side,
            Outlines.CIRCLE,
            "counted " + side,
            plot.x(size.get(axis)),
            plot.y(count),
            side + ": " + tip(size, count));
      }
    }
  }

  /** At even steps on the logarithmic axis. */
  private Stream<Doubles> path() {
    double first = row.get(0).get(axis);
    double ratio = now.target().get(axis) / first;
    return IntStream.rangeClosed(0, STEPS)
        .mapToObj(step -> along(first * Math.pow(ratio, (double) step / STEPS)));
  }

  private Doubles along(double position) {
    double[] size = row.get(0).toArray();
    size[axis] = position;
    return Doubles.of(size);
  }

  /** A logarithmic axis has no zero. */
  private static double valueAt(Forecast forecast, Doubles size) {
    return Math.max(1, Term.sum(forecast.terms(), size));
  }

  private String tip(Doubles size, double count) {
    return SizeWords.amount(count, unit()) + " at " + SizeWords.size(now.axes(), size);
  }

  private String unit() {
    return metric.definition().unit();
  }
}
