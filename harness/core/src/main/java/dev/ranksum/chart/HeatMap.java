package dev.ranksum.chart;

import dev.ranksum.chart.draw.Canvas;
import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Rows;
import dev.ranksum.chart.draw.Shades;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.RankSpread;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The change of each region on each rank. Many ranks share columns, and those that moved most get
 * their own beside them.
 */
final class HeatMap {
  private static final int MOST_ROWS = 12;

  /** Regions that did not move fill the map up to this, to show that the change is confined. */
  private static final int FEWEST_ROWS = 5;

  private static final int MOST_OUTLIERS = 3;
  private static final double ROW = 22;
  private static final double TOP = 4;
  private static final double OUTLIER_WIDTH = 36;

  private static final double ROOM_FOR_A_GAP = 6;

  /** A timing that moved by less than this share of the largest change is shown as unchanged. */
  private static final double NOISE = 0.04;

  private final Canvas canvas = new Canvas();
  private final Family family;
  private final List<PerRank> rows;
  private final RankSpread layout;
  private final List<Integer> outliers;
  private final Shades shades;
  private final boolean changes;
  private final double left;
  private final double perRank;
  private final int widestNumber;

  private HeatMap(Family family, List<PerRank> rows) {
    this.family = family;
    this.rows = rows;
    layout = rows.get(0).now();
    shades = new Shades(rows.get(0).largestChange(), family.unit());
    changes = family.hasBaseline();
    widestNumber =
        rows.stream()
            .flatMapToDouble(PerRank::changes)
            .mapToInt(change -> amount(change).length())
            .max()
            .orElseThrow();
    outliers =
        layout.width() == 1
            ? List.of()
            : MovedRank.among(rows).limit(MOST_OUTLIERS).map(MovedRank::rank).sorted().toList();
    left = Rows.widthOf(names(rows)) + 8;
    perRank =
        (Canvas.WIDTH - left - (outliers.isEmpty() ? 2 : 12 + OUTLIER_WIDTH * outliers.size()))
            / layout.count();
  }

  static Optional<Figure> of(Family family) {
    List<PerRank> rows = rowsOf(family);
    return rows.isEmpty() ? Optional.empty() : Optional.of(new HeatMap(family, rows).draw());
  }

  /** The regions that moved most, on the same ranks. */
  static List<PerRank> rowsOf(Family family) {
    record Sized(PerRank row, double size) {}
    List<PerRank> all =
        family.metrics().stream()
            .flatMap(metric -> PerRank.of(metric).stream())
            .filter(row -> row.now().count() > 1)
            .map(row -> new Sized(row, row.largestChange()))
            .sorted(Comparator.comparingDouble(Sized::size).reversed())
            .limit(MOST_ROWS)
            .map(Sized::row)
            .toList();
    double least = all.isEmpty() || !family.isTime() ? 0 : NOISE * all.get(0).largestChange();
    long moved = all.stream().filter(row -> row.largestChange() > least).count();
    return all.stream()
        .limit(moved == 0 ? 0 : Math.max(moved, FEWEST_ROWS))
        .filter(
            row ->
                row.now().count() == all.get(0).now().count()
                    && row.now().width() == all.get(0).now().width())
        .toList();
  }

  private static List<String> names(List<PerRank> rows) {
    return rows.stream().map(row -> Captions.subject(row.metric().key())).toList();
  }

  private Figure draw() {
    shades.addKeys(
        canvas,
        changes ? "rise" : "amount",
        changes ? "+" : "",
        rows.stream().flatMapToDouble(PerRank::changes).filter(change -> shade(change) != 0));
    canvas.names(left - 8, row -> TOP + (row + 0.5) * ROW + 3, names(rows));
    for (int i = 0; i < rows.size(); i++) {
      drawRow(rows.get(i), TOP + i * ROW);
    }
    double bottom = TOP + rows.size() * ROW;
    int step = Math.max(1, Integer.highestOneBit(layout.count() - 1) / 4);
    for (int rank = 0;
        rank < layout.count() && (rank == 0 || perRank * (layout.count() - rank) > 18);
        rank += perRank * step < 36 ? 2 * step : step) {
      canvas.text(
          "middle quiet", left + perRank * (rank + 0.5), bottom + 13, Integer.toString(rank));
    }
    for (int i = 0; i < outliers.size(); i++) {
      canvas.text(
          "middle", outlierLeft(i) + OUTLIER_WIDTH / 2, bottom + 13, outliers.get(i).toString());
    }
    canvas.text("middle quiet", (left + Canvas.WIDTH) / 2, bottom + 30, "rank");
    return canvas.figure(
        changes
            ? "Change in " + family.measure() + ", by rank and region"
            : "The " + family.measure() + " of each rank and region",
        (changes
                ? "Now minus baseline, for the regions that moved most."
                : "There is no baseline to subtract yet.")
            + family.aboutRanks()
            + (layout.width() == 1
                ? ""
                : " A column is the mean of "
                    + layout.width()
                    + " ranks"
                    + (outliers.isEmpty() ? "." : "; the extreme ranks stand at the right.")),
        bottom + 36);
  }

  private void drawRow(PerRank row, double top) {
    boolean separate = perRank * layout.width() >= ROOM_FOR_A_GAP;
    for (int first = 0, end = 1; first < layout.binCount(); first = end++) {
      while (!separate
          && end < layout.binCount()
          && shade(row.changeInBin(end)) == shade(row.changeInBin(first))) {
        end++;
      }
      int firstRank = first * layout.width();
      int endRank = Math.min(layout.count(), end * layout.width());
      cell(
          left + perRank * firstRank,
          top,
          perRank * (endRank - firstRank) - (separate ? 2 : 0),
          IntStream.range(first, end).mapToDouble(row::changeInBin).average().orElseThrow(),
          Captions.ranks(firstRank, endRank - 1),
          separate);
    }
    for (int i = 0; i < outliers.size(); i++) {
      int rank = outliers.get(i);
      cell(
          outlierLeft(i),
          top,
          OUTLIER_WIDTH - 2,
          row.changeOn(rank),
          Captions.ranks(rank, rank),
          false);
    }
  }

  /** A fall is told from a rise by its sign where a number fits, and else by being a stripe. */
  private void cell(
      double x, double top, double width, double change, String ranks, boolean mayHoldNumber) {
    int shade = shade(change);
    String amount = amount(change);
    boolean numbered = mayHoldNumber && width >= widestNumber * Canvas.CHARACTER;
    double height = shade < 0 && !numbered ? ROW / 3 : ROW - 2;
    canvas.mark(
        Shades.style(!changes ? "amount" : shade < 0 ? "fall" : "rise", shade),
        Outlines.box(x, top + (ROW - 2 - height) / 2, width, height),
        ranks + ": " + amount);
    if (numbered) {
      canvas.text(
          Math.abs(shade) > 3 ? "middle inverse" : "middle",
          x + width / 2,
          top + ROW / 2 + 3,
          amount);
    }
    if (shade < 0) {
      canvas.key(
          Shades.style("fall", 3),
          numbered ? Outlines.SQUARE : Outlines.STRIPE,
          "less than before");
    }
  }

  private String amount(double change) {
    return change == 0
        ? "0"
        : changes
            ? Captions.signed(change, family.unit())
            : Captions.quantity(change, family.unit());
  }

  private int shade(double change) {
    return family.first().definition().kind() == Kind.TIMED
            && Math.abs(change) < NOISE * shades.largest()
        ? 0
        : shades.of(change);
  }

  private double outlierLeft(int index) {
    return Canvas.WIDTH - OUTLIER_WIDTH * (outliers.size() - index);
  }
}
