package dev.ranksum.chart;

import static java.util.Objects.requireNonNull;

import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Plot;
import dev.ranksum.explain.Movement;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.spec.CaseId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One metric over a number, such as the message size or the ranks, with the baseline's band. */
final class Curve {
  private static final int MOST_FIGURES = 8;
  private static final int MOST_POINTS = 200;
  private static final Pattern WHOLE = Pattern.compile("\\d{1,15}");
  private static final List<String> BINARY_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");

  private Curve() {}

  /** The curves over a label of a case's metrics, most important first. */
  static Stream<Figure> overLabel(CaseResult result, Reductions reductions, String label) {
    Map<MetricKey, SortedMap<Long, MetricResult>> curves = new LinkedHashMap<>();
    for (MetricResult metric : result.metrics()) {
      MetricKey key = metric.key();
      String position = key.labels().values().get(label);
      boolean telling = metric.definition().kind() == Kind.TIMED || metric.moved();
      MetricKey curve =
          new MetricKey(key.region(), key.labels().without(label), key.measure(), key.reduce());
      if (position != null
          && WHOLE.matcher(position).matches()
          && metric.current() != null
          && (telling || curves.containsKey(curve))) {
        curves
            .computeIfAbsent(curve, unused -> new TreeMap<>())
            .put(Long.valueOf(position), metric);
      }
    }
    return curves.entrySet().stream()
        .filter(curve -> curve.getValue().size() > 1 && curve.getValue().size() <= MOST_POINTS)
        .filter(curve -> !curve.getValue().values().stream().allMatch(reductions::isEcho))
        .limit(MOST_FIGURES)
        .map(
            curve ->
                draw(
                    reductions.title(curve.getValue().values().iterator().next(), curve.getKey()),
                    curve.getValue(),
                    label));
  }

  /**
   * The curves of a case's leading metrics over the cases that differ from it only in their ranks.
   */
  static Stream<Figure> overRanks(
      CaseResult result, Reductions reductions, SortedMap<Long, CaseResult> cases) {
    if (cases.size() < 2 || cases.size() > MOST_POINTS) {
      return Stream.empty();
    }
    return Stream.concat(
            result.metrics().stream()
                .filter(metric -> metric.red() && metric.role() != Role.FIELD)
                .limit(1),
            result.metrics().stream()
                .filter(
                    metric ->
                        metric.key().equals(MetricKey.TOTAL_TIME)
                            || metric.role() == Role.EFFICIENCY))
        .distinct()
        .limit(3)
        .flatMap(
            leading -> {
              MetricKey key = leading.key();
              SortedMap<Long, MetricResult> points = new TreeMap<>();
              cases.forEach(
                  (ranks, other) ->
                      other.metrics().stream()
                          .filter(metric -> metric.key().equals(key) && metric.current() != null)
                          .forEach(metric -> points.put(ranks, metric)));
              return points.size() < 2
                  ? Stream.empty()
                  : Stream.of(draw(reductions.title(leading), points, CaseId.RANKS));
            });
  }

  private static Figure draw(String subject, SortedMap<Long, MetricResult> points, String over) {
    boolean sizes = over.equals("size");
    Map<Double, String> ticks = new HashMap<>();
    points
        .keySet()
        .forEach(number -> ticks.put(position(number), sizes ? bytes(number) : number.toString()));
    Plot plot =
        new Plot(
            Axis.logarithmic(
                ticks.keySet().stream().mapToDouble(Double::doubleValue).summaryStatistics(),
                Plot.LEFT,
                Plot.RIGHT),
            ticks,
            (sizes ? "message size" : over) + ", log scale",
            points.values().stream().flatMapToDouble(Curve::extent),
            points.values().iterator().next());
    drawBaseline(plot, points);
    plot.canvas.line(
        "line now", coordinates(plot, points, metric -> requireNonNull(metric.current())));
    plot.canvas.key("line now", Outlines.DASH, "now");
    points.forEach(
        (number, metric) ->
            plot.canvas.point(
                metric.red() ? "rise" : "dot now",
                metric.red() ? Outlines.TRIANGLE : Outlines.CIRCLE,
                metric.red() ? metric.verdict().toString() : "measured",
                plot.x(position(number)),
                plot.y(requireNonNull(metric.current())),
                ticks.get(position(number))
                    + ": "
                    + Movement.of(metric)
                    + ", "
                    + metric.verdict()));
    long red = points.values().stream().filter(MetricResult::red).count();
    return plot.figure(
        subject + " over " + (sizes ? "message size" : over),
        red == 0 ? "" : red + " of " + points.size() + " points got worse.");
  }

  private static void drawBaseline(Plot plot, SortedMap<Long, MetricResult> points) {
    SortedMap<Long, MetricResult> known = new TreeMap<>(points);
    known.values().removeIf(metric -> metric.baseline() == null);
    if (known.isEmpty()) {
      return;
    }
    SortedMap<Long, MetricResult> backwards = new TreeMap<>(Comparator.reverseOrder());
    backwards.putAll(known);
    double[] outline =
        DoubleStream.concat(
                Arrays.stream(coordinates(plot, known, metric -> edge(metric, 1))),
                Arrays.stream(coordinates(plot, backwards, metric -> edge(metric, -1))))
            .toArray();
    plot.canvas.line("band", outline);
    plot.canvas.line("line before", coordinates(plot, known, metric -> edge(metric, 0)));
    plot.canvas.key("line before", Outlines.DASH, "baseline");
    if (known.values().stream().anyMatch(metric -> edge(metric, 1) > edge(metric, 0))) {
      plot.canvas.key("band", Outlines.SQUARE, "its band");
    }
  }

  private static double[] coordinates(
      Plot plot, SortedMap<Long, MetricResult> points, ToDoubleFunction<MetricResult> value) {
    return points.entrySet().stream()
        .flatMapToDouble(
            point ->
                DoubleStream.of(
                    plot.x(position(point.getKey())),
                    plot.y(value.applyAsDouble(point.getValue()))))
        .toArray();
  }

  /** An absolute band can reach below zero, where a logarithmic axis cannot follow. */
  private static DoubleStream extent(MetricResult metric) {
    double now = requireNonNull(metric.current());
    return metric.baseline() == null
        ? DoubleStream.of(now)
        : DoubleStream.of(
            now, edge(metric, 1), edge(metric, edge(metric, -1) > edge(metric, 0) / 2 ? -1 : 0));
  }

  private static double edge(MetricResult metric, int side) {
    double baseline = requireNonNull(metric.baseline());
    return baseline + side * metric.band().around(baseline);
  }

  /** Benchmarks start at size 0, which goes one step before 1. */
  private static double position(long number) {
    return Math.max(0.5, (double) number);
  }

  private static String bytes(long size) {
    int power = size == 0 ? 0 : Long.numberOfTrailingZeros(size) / 10;
    return (size >> (10 * power)) + " " + BINARY_UNITS.get(power);
  }
}
