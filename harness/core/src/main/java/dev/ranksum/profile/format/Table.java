package dev.ranksum.profile.format;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Holds values that may come more than once until a reader is done, and sends them on sorted by
 * rank.
 */
public final class Table {
  private static final int MOST_VALUES = 1_000_000;

  /** What to make of a value that comes again for the same rank. */
  public enum Repeats {
    FIRST,
    LAST,
    SUM,
    MAX,
    MIN,
    MEAN,
    /** Each is kept, for a listing and for comparing single files. */
    MEDIAN
  }

  /** Sorts as listings do: the reductions, the value with no rank, then ranks and their threads. */
  private record Place(Rank rank, OptionalInt thread) implements Comparable<Place> {
    private static final List<Rank> BEFORE_RANK_0 =
        List.of(
            Rank.of(Reduce.MEAN),
            Rank.of(Reduce.MIN),
            Rank.of(Reduce.MAX),
            Rank.of(Reduce.SUM),
            Rank.none());

    @Override
    public int compareTo(Place other) {
      int byRank = Integer.compare(position(), other.position());
      return byRank != 0 ? byRank : Integer.compare(thread.orElse(-1), other.thread.orElse(-1));
    }

    private int position() {
      return rank instanceof Rank.One one
          ? BEFORE_RANK_0.size() + one.number()
          : BEFORE_RANK_0.indexOf(rank);
    }
  }

  private static final class Cell {
    double value;
    double resolution;
    int count = 1;

    /** Each of several measurements in one launch. */
    @Nullable List<Double> all;

    Cell(double value, double resolution) {
      this.value = value;
      this.resolution = resolution;
    }
  }

  private final Map<Series, NavigableMap<Place, Cell>> cells = new LinkedHashMap<>();

  /** The same values again, for each series that has any under a setup. */
  private final Map<Series, Map<Setup, NavigableMap<Place, Cell>>> bySetup = new HashMap<>();

  private int size;

  public boolean isEmpty() {
    return cells.isEmpty();
  }

  /**
   * Adds a value (NaN if it is unknown), and says whether that worked: with no rule for repeats, a
   * repeat is refused.
   */
  public boolean add(
      Series series,
      Rank rank,
      OptionalInt thread,
      double value,
      double resolution,
      @Nullable Repeats repeats) {
    NavigableMap<Place, Cell> values = cells.computeIfAbsent(series, unused -> new TreeMap<>());
    if (cells.size() > Series.MOST) {
      throw Series.tooMany();
    }
    int before = values.size();
    boolean added = merge(values, new Place(rank, thread), value, resolution, repeats);
    count(values.size() - before);
    return added;
  }

  /** Adds a value that is a repeat only of those with the same setup. */
  public void add(
      Series series, Setup setup, Rank rank, double value, double resolution, Repeats repeats) {
    add(series, rank, OptionalInt.empty(), value, resolution, repeats);
    if (setup.equals(Setup.NONE)) {
      return;
    }
    Map<Setup, NavigableMap<Place, Cell>> setups =
        bySetup.computeIfAbsent(series, unused -> new LinkedHashMap<>());
    if (!setups.isEmpty() && !setups.containsKey(setup)) {
      count(1);
    }
    merge(
        setups.computeIfAbsent(setup, unused -> new TreeMap<>()),
        new Place(rank, OptionalInt.empty()),
        value,
        resolution,
        repeats);
  }

  private void count(int more) {
    size += more;
    if (size > MOST_VALUES) {
      throw new CaseFailure(
          "the profile has more than "
              + Words.count(MOST_VALUES, "value")
              + ". Reduce over ranks in the program, or collect less.");
    }
  }

  private static boolean merge(
      Map<Place, Cell> values,
      Place place,
      double value,
      double resolution,
      @Nullable Repeats repeats) {
    Cell cell = values.putIfAbsent(place, new Cell(value, resolution));
    if (cell == null || repeats == null) {
      return cell == null;
    }
    cell.count++;
    if (repeats == Repeats.MEDIAN) {
      cell.all = cell.all == null ? new ArrayList<>(List.of(cell.value)) : cell.all;
      cell.all.add(value);
    }
    double merged =
        switch (repeats) {
          case FIRST, MEDIAN -> cell.value;
          case LAST -> value;
          case SUM -> cell.value + value;
          case MAX -> Math.max(cell.value, value);
          case MIN -> Math.min(cell.value, value);
          case MEAN -> cell.value + (value - cell.value) / cell.count;
        };
    cell.resolution =
        switch (repeats) {
          case SUM, MEAN, MEDIAN -> Math.max(cell.resolution, resolution);
          case FIRST, LAST, MAX, MIN -> merged == cell.value ? cell.resolution : resolution;
        };
    cell.value = merged;
    return true;
  }

  public void sendTo(Sink sink) {
    Set<String> addedLabels = new TreeSet<>();
    cells.forEach(
        (series, values) -> {
          Map<Setup, NavigableMap<Place, Cell>> setups = bySetup.getOrDefault(series, Map.of());
          if (setups.size() < 2) {
            send(series, values, sink);
          } else {
            Setup.tellApart(setups.keySet())
                .forEach(
                    (setup, labels) -> {
                      addedLabels.addAll(labels.values().keySet());
                      send(withLabels(series, labels), requireNonNull(setups.get(setup)), sink);
                    });
          }
        });
    if (addedLabels.contains(Setup.NUMBER)) {
      sink.note(
          "some runs differ in their command, input or version, so they are no repeats. The label \""
              + Setup.NUMBER
              + "\" numbers them in their order.");
    }
  }

  private static Series withLabels(Series series, Labels more) {
    Map<String, String> labels = new HashMap<>(more.values());
    labels.putAll(series.labels().values());
    return new Series(series.region(), new Labels(labels), series.measure());
  }

  private void send(Series series, NavigableMap<Place, Cell> values, Sink sink) {
    Sink.Channel channel = sink.channel(series.region(), series.labels(), series.measure());
    values.forEach(
        (place, cell) -> {
          Rank rank = place.rank();
          if (Double.isNaN(cell.value)) {
            channel.unknown(rank);
          } else if (cell.all == null) {
            channel.add(rank, place.thread(), cell.value, cell.resolution);
          } else if (sink.wantsDetail()) {
            for (int i = 0; i < cell.all.size(); i++) {
              sink.channel(series.region(), series.labels().with("repeat", i + 1), series.measure())
                  .add(rank, cell.all.get(i), cell.resolution);
            }
          } else {
            channel.addRepeats(
                rank,
                Doubles.of(cell.all.stream().mapToDouble(Double::doubleValue)),
                cell.resolution);
          }
        });
  }
}
