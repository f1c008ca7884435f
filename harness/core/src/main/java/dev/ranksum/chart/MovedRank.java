package dev.ranksum.chart;

import dev.ranksum.chart.draw.Captions;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A rank, in the region where it rose most. Without a baseline, that is where it spends most. */
public record MovedRank(int rank, String region, String before, String now, String change) {
  /** Each rank whose own value is known and rose, largest rise first. */
  static Stream<MovedRank> among(List<PerRank> rows) {
    record Cell(PerRank row, int rank, double rise) {}
    Set<Integer> seen = new HashSet<>();
    return rows.stream()
        .flatMap(row -> row.namedRanks().mapToObj(rank -> new Cell(row, rank, row.changeOn(rank))))
        .filter(cell -> cell.rise() > 0)
        .sorted(Comparator.comparingDouble(Cell::rise).reversed())
        .filter(cell -> seen.add(cell.rank()))
        .map(cell -> of(cell.row(), cell.rank()));
  }

  private static MovedRank of(PerRank row, int rank) {
    String unit = row.metric().definition().unit();
    boolean known = row.metric().baseline() != null;
    boolean ofItsBin =
        row.before().width() > 1
            && row.before().outliers().stream().noneMatch(outlier -> outlier.rank() == rank);
    return new MovedRank(
        rank,
        Captions.subject(row.metric().key()),
        known ? (ofItsBin ? "about " : "") + Captions.quantity(row.before().at(rank), unit) : "-",
        Captions.quantity(row.now().at(rank), unit),
        known ? Captions.signed(row.changeOn(rank), unit) : "");
  }
}
