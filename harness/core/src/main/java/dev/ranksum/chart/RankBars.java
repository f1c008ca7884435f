package dev.ranksum.chart;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Rows;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The counted work of each rank, which shows an imbalance. */
final class RankBars {
  private static final int MOST_RANKS = 8;
  private static final double ROW = 32;

  private RankBars() {}

  /** Many ranks get a heat map, unless that would only show the jitter of unchanged counts. */
  static Optional<Figure> of(CaseResult result, MetricResult work) {
    boolean moved =
        result.metrics().stream()
            .anyMatch(metric -> metric.role() == work.role() && metric.moved());
    return PerRank.of(work)
        .filter(ranks -> ranks.now().count() > 1)
        .flatMap(
            ranks ->
                ranks.now().count() <= MOST_RANKS
                    ? Optional.of(draw(ranks))
                    : HeatMap.of(new Family(List.of(work), moved))
                        .filter(unused -> moved || work.baseline() == null));
  }

  private static Figure draw(PerRank ranks) {
    MetricResult work = ranks.metric();
    String unit = work.definition().unit();
    int count = ranks.now().count();
    boolean hasBaseline = work.baseline() != null;
    Rows rows =
        new Rows(
            IntStream.range(0, count).mapToObj(rank -> Captions.ranks(rank, rank)).toList(),
            hasBaseline ? ROW : ROW - 8,
            IntStream.range(0, count)
                .boxed()
                .flatMapToDouble(
                    rank -> DoubleStream.of(0, ranks.before().at(rank), ranks.now().at(rank))),
            unit,
            Captions.axis(work));
    for (boolean now : hasBaseline ? List.of(false, true) : List.of(true)) {
      RankSpread side = now ? ranks.now() : ranks.before();
      String style = now ? "solid now" : "solid before";
      for (int rank = 0; rank < count; rank++) {
        double middle = rows.y(rank) + (!hasBaseline ? 0 : now ? 6.5 : -6.5);
        String amount = Captions.quantity(side.at(rank), unit);
        rows.bar(style, 0, side.at(rank), middle, 11, Captions.ranks(rank, rank) + ": " + amount);
        rows.value(now ? "" : "quiet", middle, amount);
      }
      if (hasBaseline) {
        rows.canvas.key(style, Outlines.SQUARE, now ? "now (below)" : "baseline (above)");
      }
    }
    return rows.figure(
        "The " + work.key().measure() + " of each rank",
        "Ranks that wait for each other go at the pace of the longest bar.");
  }
}
