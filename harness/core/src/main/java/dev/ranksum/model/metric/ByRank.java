package dev.ranksum.model.metric;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A result on each rank, in one launch or in several.
 *
 * @param typical the values that an approval stores
 * @param extremes for each set of origins that a launch had, the lowest and the highest value of
 *     each origin. What holds for these holds for every launch
 */
public record ByRank(EachRank typical, List<EachRank> extremes, Digits digits) {
  public static ByRank of(EachRank launch, Digits digits) {
    return new ByRank(launch, List.of(launch, launch), digits);
  }

  /** With one further launch. */
  public ByRank and(ByRank launch) {
    EachRank next = launch.typical;
    List<EachRank> wider = new ArrayList<>(extremes);
    int at = 0;
    while (at < wider.size() && !wider.get(at).hasOriginsOf(next)) {
      at += 2;
    }
    if (at == wider.size()) {
      wider.addAll(launch.extremes);
    } else if (!wider.get(at).equals(next) || !wider.get(at + 1).equals(next)) {
      wider.set(at, wider.get(at).merge(next, Math::min));
      wider.set(at + 1, wider.get(at + 1).merge(next, Math::max));
    }
    return new ByRank(typical, wider, digits.and(launch.digits));
  }

  /** Its typical values, unless the spread already tells them all. */
  public Optional<EachRank> beyond(@Nullable RankSpread spread) {
    return typical.isPlain() && EachRank.of(spread).isPresent()
        ? Optional.empty()
        : Optional.of(typical);
  }

  /** The same with the spread's values as the typical ones, where an approval stores only those. */
  public ByRank storedAs(@Nullable RankSpread spread) {
    return new ByRank(beyond(spread).or(() -> EachRank.of(spread)).orElseThrow(), extremes, digits);
  }
}
