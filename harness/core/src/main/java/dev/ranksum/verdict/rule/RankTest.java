package dev.ranksum.verdict.rule;

import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.Reason;
import dev.ranksum.stats.Doubles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds the values that a result has on its ranks to others. */
public record RankTest(Leeway leeway) {
  /** How the first launch that does not pass differs. */
  public Optional<Reason.OnRanks> worstOf(EachRank reference, ByRank launches) {
    return launches.extremes().stream()
        .distinct()
        .flatMap(launch -> compare(reference, launch).stream())
        .findFirst();
  }

  /**
   * Values of the same origin are paired. Where the threads differ, each rank must have one value,
   * and where the ranks differ, all of them must.
   */
  Optional<Reason.OnRanks> compare(EachRank before, EachRank now) {
    if (before.hasOriginsOf(now)) {
      return paired(before, now);
    }
    if (!Arrays.equals(before.distinctRanks(), now.distinctRanks())) {
      return allAlike(before.values(), now.values());
    }
    int[] old = before.rankStarts();
    int[] fresh = now.rankStarts();
    for (int i = 0; i + 1 < old.length; i++) {
      EachRank one = before.part(old[i], old[i + 1]);
      EachRank other = now.part(fresh[i], fresh[i + 1]);
      Optional<Reason.OnRanks> gap =
          one.hasOriginsOf(other) ? paired(one, other) : allAlike(one.values(), other.values());
      if (gap.isPresent()) {
        return gap;
      }
    }
    return Optional.empty();
  }

  private Optional<Reason.OnRanks> paired(EachRank before, EachRank now) {
    Doubles old = before.values();
    Doubles fresh = now.values();
    int[] moved =
        IntStream.range(0, old.size())
            .filter(i -> !leeway.covers(old.get(i), fresh.get(i)))
            .toArray();
    return IntStream.of(moved)
        .boxed()
        .max(Comparator.comparingDouble(i -> Math.abs(fresh.get(i) - old.get(i))))
        .map(
            i -> new Reason.MovedOnRank(now.origin(i), old.get(i), fresh.get(i), moved.length - 1));
  }

  private Optional<Reason.OnRanks> allAlike(Doubles before, Doubles now) {
    Doubles ends = Doubles.of(before.min(), before.max(), now.min(), now.max());
    return leeway.outlier(before.max(), ends).isEmpty()
        ? Optional.empty()
        : Optional.of(new Reason.Unpaired(ends.min(), ends.max()));
  }

  /** For a baseline that has only the means of neighbouring ranks, and the extreme ones. */
  Optional<Reason.OnRanks> compareBins(RankSpread before, RankSpread now, EachRank each) {
    if (before.count() != now.count() || before.width() != now.width()) {
      return Optional.empty();
    }
    Stream<Reason.MovedOnRank> extremes =
        before.outliers().stream()
            .filter(one -> each.isPlain() && one.rank() >= 0 && one.rank() < each.size())
            .map(
                one ->
                    new Reason.MovedOnRank(
                        "rank " + one.rank(), one.value(), each.values().get(one.rank()), 0));
    Stream<Reason.MovedOnRank> bins =
        IntStream.range(0, now.binCount())
            .mapToObj(
                bin -> new Reason.MovedOnRank(nameOf(now, bin), before.bin(bin), now.bin(bin), 0));
    return Stream.concat(extremes, bins)
        .filter(pair -> !leeway.covers(pair.before(), pair.now()))
        .map(Reason.OnRanks.class::cast)
        .findFirst();
  }

  private static String nameOf(RankSpread spread, int bin) {
    int first = bin * spread.width();
    return spread.ranksIn(bin) == 1
        ? "rank " + first
        : "the average of ranks " + first + " to " + (first + spread.ranksIn(bin) - 1);
  }
}
