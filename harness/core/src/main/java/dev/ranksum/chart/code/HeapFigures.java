package dev.ranksum.chart.code;

import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Plot;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The heap over the run, and what it holds at its peak.
 *
 * @param flame null unless a launch has found the stacks
 */
public record HeapFigures(Figure course, @Nullable FlameGraph flame) {
  /** Empty unless the case counts its heap. */
  public static Optional<HeapFigures> of(CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> metric.role() == Role.HEAP && !metric.breakdown().course().isEmpty())
        .findFirst()
        .map(peak -> new HeapFigures(courseOf(peak), flameOf(peak)));
  }

  private static @Nullable FlameGraph flameOf(MetricResult peak) {
    FlameGraph graph = new MetricByFunction(peak).flame();
    return graph == null
        ? null
        : new FlameGraph(
            "bytes at the peak", false, graph.showsChange(), graph.boxes(), graph.omitted());
  }

  private static Figure courseOf(MetricResult peak) {
    List<Double> now = peak.breakdown().course();
    List<Double> before = peak.baselineBreakdown().course();
    DoubleSummaryStatistics levels =
        Stream.of(List.of(0.0), now, before)
            .flatMap(List::stream)
            .mapToDouble(Double::doubleValue)
            .summaryStatistics();
    Plot plot =
        new Plot(
            new Axis(0, 1, false, Plot.LEFT, Plot.RIGHT),
            Map.of(0.0, "start", 0.25, "25 %", 0.5, "50 %", 0.75, "75 %", 1.0, "end"),
            "share of the allocations and frees",
            Axis.linear(levels, Plot.BOTTOM, Plot.TOP),
            Unit.BYTES,
            "heap, all ranks");
    draw(plot, now, "line now", "now");
    draw(plot, before, "line before", "before");
    return plot.figure(
        "The heap over the run",
        "Each step shows the most that was held during it. A leak is a line that keeps rising.");
  }

  private static void draw(Plot plot, List<Double> levels, String style, String meaning) {
    if (!levels.isEmpty()) {
      plot.canvas.line(
          style,
          IntStream.range(0, 2 * levels.size())
              .boxed()
              .flatMapToDouble(
                  i ->
                      DoubleStream.of(
                          plot.x(Math.ceil(i / 2.0) / levels.size()), plot.y(levels.get(i / 2))))
              .toArray());
      plot.canvas.key(style, Outlines.DASH, meaning);
    }
  }
}
