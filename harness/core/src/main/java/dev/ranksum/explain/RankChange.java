package dev.ranksum.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the ranks on which a metric moved. */
final class RankChange {
  /** A rank has moved if it moved at least this share of what the rank that moved most did. */
  private static final double NOTABLE = 0.5;

  private static final int MOST_NAMED = 4;

  private RankChange() {}

  /** The end of a sentence, such as {@code ", on rank 3"}; empty if the data has no ranks. */
  static String describe(MetricResult result) {
    RankSpread now = result.ranks();
    RankSpread stored = result.baselineRanks();
    if (now == null
        || now.count() == 1
        || (stored == null && !Objects.equals(result.baseline(), 0.0))) {
      return "";
    }
    RankSpread before =
        stored != null ? stored : new RankSpread(now.count(), now.width(), Doubles.of(0), null);
    if (before.count() != now.count()) {
      return ", with " + Words.count(now.count(), "rank") + " where there were " + before.count();
    }
    String unit = result.definition().unit();
    String all = now.count() == 2 ? "on both ranks" : "on all " + Words.count(now.count(), "rank");
    if (isEven(before) && isEven(now)) {
      int digits = Numbers.digitsToTellApart(before.bin(0), now.bin(0), unit);
      String each =
          " (each "
              + Numbers.quantity(before.bin(0), unit, digits)
              + " -> "
              + Numbers.quantity(now.bin(0), unit, digits)
              + ")";
      return ", "
          + all
          + (result.key().reduce() == Reduce.SUM && !result.counting().jitters() ? each : "");
    }
    double direction =
        Math.signum(requireNonNull(result.current()) - requireNonNull(result.baseline()));
    IntToDoubleFunction moved = rank -> direction * (now.at(rank) - before.at(rank));
    List<Integer> candidates = candidates(result).boxed().toList();
    double most = candidates.stream().mapToDouble(moved::applyAsDouble).max().orElse(0);
    double least =
        result.definition().kind() == Kind.EXACT
                && !result.definition().isInSeconds()
                && !result.counting().jitters()
            ? Double.MIN_VALUE
            : NOTABLE * most;
    int inBins =
        IntStream.range(0, now.binCount())
            .filter(
                bin ->
                    direction * (now.bin(bin) - before.bin(bin))
                        >= Math.max(least, now.width() == 1 ? 0 : NOTABLE * most))
            .map(now::ranksIn)
            .sum();
    List<Integer> ranks =
        candidates.stream().filter(rank -> moved.applyAsDouble(rank) >= least).toList();
    if (most <= 0) {
      return "";
    }
    if (inBins == now.count()) {
      return ", " + all;
    }
    String named = (ranks.size() == 1 ? "rank " : "ranks ") + Words.some(ranks, MOST_NAMED);
    return inBins > ranks.size()
        ? ", on about " + Words.count(inBins, "rank") + ", among them " + named
        : ", on " + named + " of " + now.count();
  }

  /** The ranks whose own values are known. */
  static IntStream candidates(MetricResult result) {
    RankSpread now = requireNonNull(result.ranks());
    return now.width() == 1
        ? IntStream.range(0, now.count())
        : Stream.of(now, requireNonNullElse(result.baselineRanks(), now))
            .flatMap(spread -> spread.outliers().stream())
            .mapToInt(RankSpread.RankValue::rank)
            .filter(rank -> rank < now.count())
            .distinct()
            .sorted();
  }

  private static boolean isEven(RankSpread spread) {
    return spread.bins().size() == 1 && spread.outliers().isEmpty();
  }
}
