package dev.ranksum.chart;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Rows;
import dev.ranksum.explain.Movement;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Every launch of both sides, against the band. */
final class SamplesChart {
  private static final int MOST_FIGURES = 4;
  private static final int MOST_POINTS = 300;
  private static final double ROW = 44;

  /** Multiples of it spread points evenly, and the same in every rendering. */
  private static final double GOLDEN = 0.6180339887;

  private SamplesChart() {}

  static Stream<Figure> of(CaseResult result, Reductions reductions) {
    return result.metrics().stream()
        .filter(
            metric ->
                metric.gated()
                    && !metric.counting().jitters()
                    && !reductions.isEcho(metric)
                    && metric.samples().size() > 1
                    && (metric.baselineSamples().size() > 0 || !metric.samples().allEqual()))
        .limit(MOST_FIGURES)
        .map(metric -> draw(reductions.title(metric), metric, result.execution().disturbed()));
  }

  private static Figure draw(String subject, MetricResult metric, List<Integer> disturbed) {
    Double baseline = metric.baseline();
    Doubles before =
        baseline == null || metric.baselineSamples().size() > 0
            ? metric.baselineSamples()
            : Doubles.of(baseline);
    double band = baseline == null ? 0 : metric.band().around(baseline);
    DoubleStream edges =
        baseline == null
            ? DoubleStream.empty()
            : DoubleStream.of(Math.max(Math.min(0, baseline), baseline - band), baseline + band);
    String unit = metric.definition().unit();
    Rows rows =
        new Rows(
            baseline == null ? List.of("now") : List.of("baseline", "now"),
            ROW,
            Stream.of(before.stream(), metric.samples().stream(), edges)
                .flatMapToDouble(values -> values),
            unit,
            Captions.axis(metric));
    if (baseline != null) {
      rows.bar("band", baseline - band, baseline + band, rows.y(0) + ROW / 2, 2 * ROW, "");
      rows.canvas.key("band", Outlines.SQUARE, "band");
      strip(rows, 0, before, List.of(), "before", unit);
    }
    strip(rows, baseline == null ? 0 : 1, metric.samples(), disturbed, "now", unit);
    return rows.figure(
        subject + ", launch by launch",
        baseline == null
            ? "It has no baseline yet."
            : metric.verdict() + ": " + Movement.of(metric));
  }

  private static void strip(
      Rows rows, int row, Doubles samples, List<Integer> disturbed, String style, String unit) {
    int step = 1 + (samples.size() - 1) / MOST_POINTS;
    for (int i = 0; i < samples.size(); i += step) {
      double x = rows.x(samples.get(i));
      double y = rows.y(row) + (ROW - 18) * ((0.5 + i * GOLDEN) % 1 - 0.5);
      String tip = "launch " + (i + 1) + ": " + Numbers.quantity(samples.get(i), unit, 4);
      if (disturbed.contains(i)) {
        rows.canvas.point(
            "disturbed", Outlines.CROSS, "disturbed by other work", x, y, tip + ", disturbed");
      } else {
        rows.canvas.point(
            "dot " + style,
            Outlines.CIRCLE,
            style.equals("now") ? "a launch now" : "a launch before",
            x,
            y,
            tip);
      }
    }
    double median = rows.x(samples.median());
    rows.canvas.line("median", median, rows.y(row) - 17, median, rows.y(row) + 17);
    rows.canvas.key("median", Outlines.POLE, "median");
    rows.value("", rows.y(row), Numbers.quantity(samples.median(), unit));
  }
}
