package dev.ranksum.chart;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Rows;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Figures with a bar for the baseline above one for this run: MPI-IO's two layers, and histograms
 * of sizes.
 */
final class PairedBars {
  private static final int MOST_ROWS = 8;
  private static final int MOST_HISTOGRAMS = 4;
  private static final double ROW = 32;
  private static final String SIZES = "sizes";
  private static final Pattern LOWER_BOUND = Pattern.compile("(\\d{1,9})([KMG]?).*");

  /** One row. The part beneath is drawn after the first. */
  private record Pair(String name, MetricResult own, @Nullable MetricResult beneath) {
    double part(@Nullable MetricResult metric, boolean now) {
      return metric == null
          ? 0
          : requireNonNullElse(now ? metric.current() : metric.baseline(), 0.0);
    }

    double total(boolean now) {
      return part(own, now) + part(beneath, now);
    }
  }

  private PairedBars() {}

  static Optional<Figure> fileLayers(CaseResult result) {
    Map<MetricKey, MetricResult> posix = new HashMap<>();
    result.metrics().stream()
        .filter(metric -> metric.key().measure().equals(Captions.POSIX_TIME))
        .forEach(
            metric ->
                posix.put(
                    new MetricKey(
                        metric.key().region(),
                        metric.key().labels(),
                        Measure.TIME.name(),
                        metric.key().reduce()),
                    metric));
    List<Pair> pairs =
        result.metrics().stream()
            .filter(metric -> posix.containsKey(metric.key()))
            .map(
                metric ->
                    new Pair(
                        Captions.subject(metric.key()).replaceFirst("^MPI_File_", ""),
                        metric,
                        posix.get(metric.key())))
            .sorted(
                Comparator.comparingDouble(pair -> -Math.max(pair.total(true), pair.total(false))))
            .limit(MOST_ROWS)
            .toList();
    return pairs.isEmpty()
        ? Optional.empty()
        : Optional.of(
            draw(
                pairs,
                "MPI-IO: its own time, and the POSIX time beneath",
                "Each bar is the call's own time, and then in outline the file system's."));
  }

  static Stream<Figure> histograms(CaseResult result) {
    Map<String, List<MetricResult>> byMeasure =
        result.metrics().stream()
            .filter(
                metric ->
                    metric.key().labels().values().containsKey(SIZES)
                        && metric.key().reduce() == Reduce.SUM)
            .filter(
                metric ->
                    requireNonNullElse(metric.baseline(), 0.0)
                            + requireNonNullElse(metric.current(), 0.0)
                        > 0)
            .collect(
                groupingBy(
                    metric -> metric.key().measure(), LinkedHashMap::new, Collectors.toList()));
    return byMeasure.values().stream().limit(MOST_HISTOGRAMS).map(PairedBars::histogram);
  }

  /** The size classes of each region, region after region. */
  private static Figure histogram(List<MetricResult> metrics) {
    Function<MetricResult, String> sizes =
        metric -> requireNonNull(metric.key().labels().values().get(SIZES));
    return draw(
        metrics.stream()
            .limit(2 * MOST_ROWS)
            .sorted(
                Comparator.comparing((MetricResult metric) -> metric.key().region())
                    .thenComparingLong(metric -> lowerBound(sizes.apply(metric))))
            .map(
                metric ->
                    new Pair(
                        Captions.brief(metric.key().region().replace("MPI_File_", ""))
                            + " "
                            + sizes.apply(metric),
                        metric,
                        null))
            .toList(),
        "The sizes of " + metrics.get(0).key().measure(),
        "Sizes are in bytes, and counts are over all ranks.");
  }

  private static long lowerBound(String sizes) {
    Matcher bound = LOWER_BOUND.matcher(sizes);
    return bound.matches()
        ? Long.parseLong(bound.group(1)) << (10 * " KMG".indexOf(bound.group(2)))
        : 0;
  }

  private static Figure draw(List<Pair> pairs, String title, String caption) {
    MetricResult first = pairs.get(0).own();
    String unit = first.definition().unit();
    boolean hasBaseline = pairs.stream().anyMatch(pair -> pair.own().baseline() != null);
    Rows rows =
        new Rows(
            pairs.stream().map(Pair::name).toList(),
            hasBaseline ? ROW : ROW - 8,
            pairs.stream()
                .flatMapToDouble(pair -> DoubleStream.of(0, pair.total(false), pair.total(true))),
            unit,
            Captions.axis(first));
    for (int row = 0; row < pairs.size(); row++) {
      Pair pair = pairs.get(row);
      for (boolean now : hasBaseline ? List.of(false, true) : List.of(true)) {
        String style = now ? "now" : "before";
        double middle = rows.y(row) + (!hasBaseline ? 0 : now ? 6.5 : -6.5);
        double own = pair.part(pair.own(), now);
        rows.bar("solid " + style, 0, own, middle, 11, Captions.quantity(own, unit));
        rows.canvas.key(
            "solid " + style,
            Outlines.SQUARE,
            !hasBaseline ? "now" : now ? "now (below)" : "baseline (above)");
        if (pair.beneath() != null) {
          rows.bar(
              "hollow " + style,
              own,
              pair.total(now),
              middle,
              10,
              "POSIX: " + Captions.quantity(pair.part(pair.beneath(), now), unit));
        }
        rows.value(now ? "" : "quiet", middle, Captions.quantity(pair.total(now), unit));
      }
    }
    if (pairs.get(0).beneath() != null) {
      rows.canvas.key("hollow now", Outlines.SQUARE, "POSIX");
    }
    return rows.figure(title, caption);
  }
}
