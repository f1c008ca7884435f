package dev.ranksum.profile;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds values that arrive in any order, and perhaps more than once, until a reader is done. */
final class Table {
  private static final int MOST_VALUES = 1_000_000;

  /** What to make of a value that comes again for the same rank. */
  enum Repeats {
    FIRST,
    LAST,
    SUM,
    MAX,
    MIN,
    MEAN
  }

  private static final class Cell {
    double value;
    double resolution;
    int count = 1;

    Cell(double value, double resolution) {
      this.value = value;
      this.resolution = resolution;
    }
  }

  private final Map<Series, NavigableMap<Long, Cell>> cells = new LinkedHashMap<>();
  private int size;

  boolean isEmpty() {
    return cells.isEmpty();
  }

  /** Adds a value, and says whether that worked: with no rule for repeats, a repeat is refused. */
  boolean add(
      Series series,
      int rank,
      int thread,
      double value,
      double resolution,
      @Nullable Repeats repeats) {
    Cell cell =
        cells
            .computeIfAbsent(series, unused -> new TreeMap<>())
            .putIfAbsent(((long) rank << 32) + (thread - Rank.NONE), new Cell(value, resolution));
    if (cell == null) {
      if (cells.size() > Series.MOST) {
        throw Series.tooMany();
      }
      if (++size > MOST_VALUES) {
        throw new CaseFailure(
            "the profile has more than "
                + Words.count(MOST_VALUES, "value")
                + ". Reduce over ranks in the program, or collect less.");
      }
      return true;
    }
    if (repeats == null) {
      return false;
    }
    cell.count++;
    double merged =
        switch (repeats) {
          case FIRST -> cell.value;
          case LAST -> value;
          case SUM -> cell.value + value;
          case MAX -> Math.max(cell.value, value);
          case MIN -> Math.min(cell.value, value);
          case MEAN -> cell.value + (value - cell.value) / cell.count;
        };
    cell.resolution =
        switch (repeats) {
          case SUM, MEAN -> Math.max(cell.resolution, resolution);
          case FIRST, LAST, MAX, MIN -> merged == cell.value ? cell.resolution : resolution;
        };
    cell.value = merged;
    return true;
  }

  void sendTo(Sink sink) {
    cells.forEach(
        (series, values) -> {
          Sink.Channel channel = sink.channel(series.region(), series.labels(), series.measure());
          values.forEach(
              (place, cell) ->
                  channel.add(
                      (int) (place >> 32),
                      place.intValue() + Rank.NONE,
                      cell.value,
                      cell.resolution));
        });
  }
}
