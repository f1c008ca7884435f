package dev.ranksum.profile.reduce;

import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import dev.ranksum.stats.Doubles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Keeps every value that the ranks and threads of one launch give a result, in any order. */
final class RankValues {
  private record Entry(int rank, int thread, double value) {}

  private final List<Entry> entries = new ArrayList<>();
  private Digits digits = Digits.NONE;

  void add(Rank from, OptionalInt thread, double value, double resolution) {

    // A sum is the value of no rank, so no limit that is meant for the ranks suits it.
    if (from.is(Reduce.SUM)) {
      return;
    }
    int rank =
        from instanceof Rank.One one
            ? one.number()
            : thread.isPresent() ? 0 : -1 - EachRank.SUMMARIES.indexOf(from.toString());
    entries.add(new Entry(rank, thread.orElse(-1), value));
    digits = digits.and(Digits.of(value, resolution));
  }

  /** Empty where the result has one value, and that is of no rank. */
  Optional<ByRank> finish() {
    if (entries.isEmpty() || (entries.size() == 1 && entries.get(0).rank < 0)) {
      return Optional.empty();
    }
    entries.sort(Comparator.comparingInt(Entry::rank).thenComparingInt(Entry::thread));
    boolean counted = IntStream.range(0, entries.size()).allMatch(i -> entries.get(i).rank == i);
    boolean threaded = entries.stream().anyMatch(entry -> entry.thread >= 0);
    EachRank each =
        new EachRank(
            counted ? Doubles.NONE : column(Entry::rank),
            threaded ? column(Entry::thread) : Doubles.NONE,
            column(Entry::value));
    return Optional.of(ByRank.of(each, digits));
  }

  private Doubles column(ToDoubleFunction<Entry> part) {
    return Doubles.of(entries.stream().mapToDouble(part));
  }
}
