package dev.ranksum.chart;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.chart.draw.Canvas;
import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Shades;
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
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bytes that each rank sent to each other, before and now, in the same shades. */
final class PeerMatrix {
  private static final Pattern PEERS = Pattern.compile("(\\d{1,8})(?:-(\\d{1,8}))?");
  private static final int MOST_CELLS = 32;
  private static final double SIDE = 158;
  private static final double TOP = 22;
  private static final double[] LEFT = {36, Canvas.WIDTH - SIDE - 2};

  /** What went to one peer, or to one group of peers. */
  private record Column(int first, int last, MetricResult bytes) {
    Stream<RankSpread> sides() {
      return Stream.of(bytes.baselineRanks(), bytes.ranks()).filter(Objects::nonNull);
    }

    /** Whether a side sent bytes from ranks that are not known. */
    boolean lacksSenders(
        Function<MetricResult, @Nullable Double> value,
        Function<MetricResult, @Nullable RankSpread> side) {
      return side.apply(bytes) == null && requireNonNullElse(value.apply(bytes), 0.0) != 0;
    }
  }

  private final Canvas canvas = new Canvas();
  private final int ranks;
  private final int rowWidth;
  private final int columnWidth;
  private final double[][] before;
  private final double[][] now;

  private PeerMatrix(List<Column> columns) {
    ranks =
        IntStream.concat(
                columns.stream().mapToInt(column -> column.last() + 1),
                columns.stream().flatMap(Column::sides).mapToInt(RankSpread::count))
            .max()
            .orElseThrow();
    int least = (ranks - 1) / MOST_CELLS + 1;
    int binWidth =
        columns.stream().flatMap(Column::sides).mapToInt(RankSpread::width).max().orElse(1);
    rowWidth = RankSpread.binCount(least, binWidth) * binWidth;
    columnWidth =
        Math.max(
            least,
            columns.stream()
                .mapToInt(column -> column.last() - column.first() + 1)
                .max()
                .orElseThrow());
    before = sum(columns, MetricResult::baselineRanks);
    now = sum(columns, MetricResult::ranks);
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
        columns.add(new Column(first, last, metric));
      }
    }
    // With a column left out, a matrix would say that nothing went there.
    if (columns.stream().allMatch(column -> column.bytes().ranks() == null)
        || columns.stream()
            .anyMatch(column -> column.lacksSenders(MetricResult::current, MetricResult::ranks))) {
      return Optional.empty();
    }
    boolean hasBaseline =
        columns.stream().anyMatch(column -> column.bytes().baseline() != null)
            && columns.stream()
                .noneMatch(
                    column ->
                        column.lacksSenders(MetricResult::baseline, MetricResult::baselineRanks));
    return Optional.of(new PeerMatrix(columns).draw(hasBaseline));
  }

  private double[][] sum(List<Column> columns, Function<MetricResult, @Nullable RankSpread> side) {
    double[][] cells =
        new double[RankSpread.binCount(ranks, rowWidth)][RankSpread.binCount(ranks, columnWidth)];
    for (Column column : columns) {
      RankSpread senders = side.apply(column.bytes());
      for (int bin = 0; senders != null && bin < senders.binCount(); bin++) {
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
        hasBaseline && Arrays.deepEquals(before, now)
            ? "No pair's bytes have changed."
            : "A row is a sender, and a column a receiver.",
        TOP + SIDE + 36);
  }

  private void panel(
      String title, double left, double[][] cells, double[][] reference, Shades shades) {
    double perRank = SIDE / ranks;
    canvas.text("middle strong", left + SIDE / 2, TOP - 8, title);
    canvas.mark("empty", Outlines.box(left, TOP, SIDE, SIDE), "");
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
              Outlines.box(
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
          canvas.key("empty outlined", Outlines.SQUARE, "changed");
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
