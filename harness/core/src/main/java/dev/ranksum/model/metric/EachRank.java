package dev.ranksum.model.metric;

import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The value that each rank and thread gave a result. The values are in the order of their
 * <i>origins</i>: by rank, and then by thread.
 *
 * @param ranks the rank of each value; empty where they are 0, 1, 2 and so on. A negative number
 *     stands for one of {@link #SUMMARIES}
 * @param threads the thread of each value, or -1; empty where none has a thread
 */
public record EachRank(Doubles ranks, Doubles threads, Doubles values) {
  /** What a source may write in place of a rank, for the numbers -1, -2 and so on. */
  public static final List<String> SUMMARIES = List.of("", "min", "mean", "max");

  public EachRank {
    if (values.size() == 0
        || (ranks.size() != 0 && ranks.size() != values.size())
        || (threads.size() != 0 && threads.size() != values.size())
        || ranks.stream().anyMatch(rank -> rank < -SUMMARIES.size())) {
      throw new IllegalArgumentException("the ranks and threads do not fit the values");
    }
  }

  /** A value that names no rank. */
  public static EachRank lone(double value) {
    return new EachRank(Doubles.of(-1), Doubles.NONE, Doubles.of(value));
  }

  /** Empty where ranks with different values share a bin. */
  public static Optional<EachRank> of(@Nullable RankSpread spread) {
    return spread == null
            || (spread.width() > 1 && (spread.bins().size() > 1 || !spread.outliers().isEmpty()))
        ? Optional.empty()
        : Optional.of(
            new EachRank(
                Doubles.NONE,
                Doubles.NONE,
                Doubles.of(IntStream.range(0, spread.count()).mapToDouble(spread::bin))));
  }

  public int size() {
    return values.size();
  }

  public int rank(int index) {
    return ranks.size() == 0 ? index : (int) ranks.get(index);
  }

  /** Whether it has one value for each rank from 0 on, and no other. */
  public boolean isPlain() {
    return ranks.size() == 0 && threads.size() == 0;
  }

  public boolean hasOriginsOf(EachRank other) {
    return size() == other.size() && ranks.equals(other.ranks) && threads.equals(other.threads);
  }

  /** Where each rank's values start, and at the end the size. */
  public int[] rankStarts() {
    return IntStream.rangeClosed(0, size())
        .filter(i -> i == 0 || i == size() || rank(i) != rank(i - 1))
        .toArray();
  }

  public int[] distinctRanks() {
    return IntStream.of(rankStarts()).filter(i -> i < size()).map(this::rank).toArray();
  }

  /** The values from one index up to another. */
  public EachRank part(int from, int to) {
    return new EachRank(
        Doubles.of(IntStream.range(from, to).mapToDouble(this::rank)),
        Doubles.of(IntStream.range(from, to).mapToDouble(this::thread)),
        Doubles.of(IntStream.range(from, to).mapToDouble(values::get)));
  }

  /** Combines each value with that of the same origin. */
  public EachRank merge(EachRank other, DoubleBinaryOperator both) {
    return new EachRank(
        ranks,
        threads,
        Doubles.of(
            IntStream.range(0, size())
                .mapToDouble(i -> both.applyAsDouble(values.get(i), other.values.get(i)))));
  }

  /** As in {@code rank 3, thread 1}. */
  public String origin(int index) {
    int rank = rank(index);
    if (rank < 0) {
      return rank == -1 ? "the line with no rank" : "the line for the " + SUMMARIES.get(-rank - 1);
    }
    return "rank " + rank + (thread(index) < 0 ? "" : ", thread " + thread(index));
  }

  private int thread(int index) {
    return threads.size() == 0 ? -1 : (int) threads.get(index);
  }
}
