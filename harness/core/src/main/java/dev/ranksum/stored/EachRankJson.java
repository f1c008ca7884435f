package dev.ranksum.stored;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A result's value on each rank and thread. A list that is usual is left out. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record EachRankJson(@Nullable Doubles ranks, @Nullable Doubles threads, Doubles values) {
  public EachRankJson {
    if (!modelOf(ranks, threads, Json.required(values, "values")).values().stream()
        .allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("\"values\" must be finite numbers");
    }
  }

  public static @Nullable EachRankJson of(Optional<EachRank> each) {
    return each.map(
            all ->
                new EachRankJson(
                    unlessEmpty(all.ranks()), unlessEmpty(all.threads()), all.values()))
        .orElse(null);
  }

  public static Optional<EachRank> toModel(@Nullable EachRankJson json) {
    return Optional.ofNullable(json).map(all -> modelOf(all.ranks, all.threads, all.values));
  }

  private static EachRank modelOf(
      @Nullable Doubles ranks, @Nullable Doubles threads, Doubles values) {
    return new EachRank(
        requireNonNullElse(ranks, Doubles.NONE), requireNonNullElse(threads, Doubles.NONE), values);
  }

  private static @Nullable Doubles unlessEmpty(Doubles list) {
    return list.size() == 0 ? null : list;
  }
}
