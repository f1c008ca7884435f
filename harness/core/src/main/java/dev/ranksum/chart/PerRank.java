package dev.ranksum.chart;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A metric on each rank, on both sides. A side that lacks it has zeros. */
record PerRank(MetricResult metric, RankSpread before, RankSpread now) {
  /** Empty if the ranks are not known, or are not the same on both sides. */
  static Optional<PerRank> of(MetricResult metric) {
    RankSpread before = metric.baselineRanks();
    RankSpread now = metric.ranks();
    RankSpread known = now != null ? now : before;
    if (known == null
        || (before == null && requireNonNullElse(metric.baseline(), 0.0) != 0)
        || (now == null && requireNonNullElse(metric.current(), 0.0) != 0)
        || (before != null
            && (before.count() != known.count() || before.width() != known.width()))) {
      return Optional.empty();
    }
    RankSpread zeros = new RankSpread(known.count(), known.width(), Doubles.of(0), null);
    return Optional.of(
        new PerRank(metric, requireNonNullElse(before, zeros), requireNonNullElse(now, zeros)));
  }

  double changeInBin(int bin) {
    return now.bin(bin) - before.bin(bin);
  }

  double meanChange() {
    return now.mean() - before.mean();
  }

  double changeOn(int rank) {
    return now.at(rank) - before.at(rank);
  }

  /** The ranks whose own values are known. */
  IntStream namedRanks() {
    return now.width() == 1
        ? IntStream.range(0, now.count())
        : now.outliers().stream().mapToInt(RankSpread.RankValue::rank);
  }

  /** Those of the bins, and of the ranks that are known by name. */
  DoubleStream changes() {
    return DoubleStream.concat(
        IntStream.range(0, now.binCount()).mapToDouble(this::changeInBin),
        namedRanks().mapToDouble(this::changeOn));
  }

  double largestChange() {
    return changes().map(Math::abs).max().orElse(0);
  }
}
