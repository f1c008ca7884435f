package dev.ranksum.chart;

import dev.ranksum.chart.draw.Canvas;
import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Shades;
import dev.ranksum.chart.draw.Shape;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The bytes that each rank sent to each other, before and now, in the same shades. */
final class PeerMatrix {
  private static final Pattern PEERS = Pattern.compile("(\\d{1,8})(?:-(\\d{1,8}))?");
  private static final int MOST_CELLS = 32;
  private static final double SIDE = 184;
  private static final double TOP = 22;
  private static final double[] LEFT = {56, Canvas.WIDTH - SIDE - 2};

  /** What went to one peer, or to one group of peers. */
  private record Column(int first, int last, PerRank senders) {}

  private final Canvas canvas = new Canvas();
  private final int ranks;
  private final int rowWidth;
  private final int columnWidth;
  private final double[][] before;
  private final double[][] now;

  private PeerMatrix(List<Column> columns) {
    ranks =
        columns.stream()
            .mapToInt(column -> Math.max(column.last() + 1, column.senders().now().count()))
            .max()
            .orElseThrow();
    int least = (ranks - 1) / MOST_CELLS + 1;
    int binWidth =
        columns.stream().mapToInt(column -> column.senders().now().width()).max().orElseThrow();
    rowWidth = RankSpread.binCount(least, binWidth) * binWidth;
    columnWidth =
        Math.max(
            least,
            columns.stream()
                .mapToInt(column -> column.last() - column.first() + 1)
                .max()
                .orElseThrow());
    before = sum(columns, PerRank::before);
    now = sum(columns, PerRank::now);
  }

  static Optional<Figure> of(CaseResult result) {
    List<Column> columns = new ArrayList<>();
    for (MetricResult metric : result.metrics()) {
      MetricKey key = metric.key();
      Matcher peers = PEERS.matcher(key.labels().values().getOrDefault(Labels.PEER, ""));
      if (peers.matches()
          && metric.role() == Role.BYTES
          && key.reduce() == Reduce.SUM
          && !key.region().equals("recv")) {
        int first = Integer.parseInt(peers.group(1));
        int last =
            peers.group(2) == null ? first : Math.max(first, Integer.parseInt(peers.group(2)));
        PerRank.of(metric).ifPresent(senders -> columns.add(new Column(first, last, senders)));
      }
    }
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new PeerMatrix(columns)
                .draw(
                    columns.stream()
                        .anyMatch(column -> column.senders().metric().baseline() != null)));
  }

  private double[][] sum(List<Column> columns, Function<PerRank, RankSpread> side) {
    double[][] cells =
        new double[RankSpread.binCount(ranks, rowWidth)][RankSpread.binCount(ranks, columnWidth)];
    for (Column column : columns) {
      RankSpread senders = side.apply(column.senders());
      for (int bin = 0; bin < senders.binCount(); bin++) {
        cells[bin * senders.width() / rowWidth][column.first() / columnWidth] +=
            senders.bin(bin) * senders.ranksIn(bin);
      }
    }
    return cells;
  }

  private Figure draw(boolean hasBaseline) {
    double[] cells =
        Stream.of(before, now).flatMap(Arrays::stream).flatMapToDouble(Arrays::stream).toArray();
    Shades shades = new Shades(Arrays.stream(cells).max().orElseThrow(), "B");
    shades.addKeys(canvas, "amount", "", Arrays.stream(cells));
    if (hasBaseline) {
      panel("baseline", LEFT[0], before, before, shades);
    }
    panel("now", LEFT[hasBaseline ? 1 : 0], now, hasBaseline ? before : now, shades);
    return canvas.figure(
        "Bytes between ranks",
        Arrays.deepEquals(before, now)
            ? "No pair's bytes have changed."
            : "A row is a sender, and a column a receiver.",
        TOP + SIDE + 36);
  }

  private void panel(
      String title, double left, double[][] cells, double[][] reference, Shades shades) {
    double perRank = SIDE / ranks;
    canvas.text("middle strong", left + SIDE / 2, TOP - 8, title);
    canvas.mark("empty", Shape.box(left, TOP, SIDE, SIDE), "");
    for (int row = 0; row < cells.length; row++) {
      for (int column = 0; column < cells[row].length; column++) {
        int from = row * rowWidth;
        int to = column * columnWidth;
        int senders = Math.min(rowWidth, ranks - from);
        int receivers = Math.min(columnWidth, ranks - to);
        boolean changed = Math.abs(cells[row][column] - reference[row][column]) >= 0.5;
        if (changed || cells[row][column] > 0) {
          canvas.mark(
              Shades.style("amount", shades.of(cells[row][column])) + (changed ? " outlined" : ""),
              Shape.box(
                  left + to * perRank,
                  TOP + from * perRank,
                  receivers * perRank,
                  senders * perRank),
              Captions.ranks(from, from + senders - 1)
                  + " to "
                  + Captions.ranks(to, to + receivers - 1)
                  + ": "
                  + Numbers.quantity(cells[row][column], "B"));
        }
        if (changed) {
          canvas.key("empty outlined", Shape.SQUARE, "changed");
        }
      }
    }
    for (int rank : ranks <= 8 ? IntStream.range(0, ranks).toArray() : new int[] {0, ranks - 1}) {
      double middle = Math.max(5, Math.min(SIDE - 5, (rank + 0.5) * perRank));
      canvas.text("end quiet", left - 5, TOP + middle + 4, Integer.toString(rank));
      canvas.text(
          rank > 9 ? "end quiet" : "middle quiet",
          left + middle + (rank > 9 ? 5 : 0),
          TOP + SIDE + 14,
          Integer.toString(rank));
    }
    canvas.text("middle quiet", left + SIDE / 2, TOP + SIDE + 30, "to rank");
    canvas.text("end quiet", left - 2, TOP - 8, "from");
  }
}
