package dev.ranksum.stored;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metric's spread over the ranks. */
public record RanksJson(
    int count,
    int width,
    Doubles bins,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable List<Outlier> outliers) {
  public record Outlier(int rank, double value) {}

  public RanksJson {
    if (!RankSpread.fits(count, width, Json.required(bins, "bins").size())) {
      throw new IllegalArgumentException("\"bins\" does not fit the number of ranks");
    }
    outliers = outliers == null ? null : List.copyOf(outliers);
  }

  public static @Nullable RanksJson of(@Nullable RankSpread ranks) {
    return ranks == null
        ? null
        : new RanksJson(
            ranks.count(),
            ranks.width(),
            ranks.bins(),
            ranks.outliers().stream().map(one -> new Outlier(one.rank(), one.value())).toList());
  }

  public static @Nullable RankSpread toModel(@Nullable RanksJson json) {
    return json == null
        ? null
        : new RankSpread(
            json.count,
            json.width,
            json.bins,
            Stream.ofNullable(json.outliers)
                .flatMap(List::stream)
                .map(one -> new RankSpread.RankValue(one.rank, one.value))
                .toList());
  }
}
