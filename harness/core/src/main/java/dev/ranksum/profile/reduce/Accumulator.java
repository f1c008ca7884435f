package dev.ranksum.profile.reduce;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.stats.Doubles;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces one quantity over threads and ranks, in constant space. */
final class Accumulator implements Sink.Channel {
  private final Series series;
  private final Reduce overThreads;
  private final RankBins bins = new RankBins();
  private @Nullable Map<Integer, Given> given;
  private int rank = Rank.NONE;
  private int threads;
  private double pending;
  private int ranks;
  private double sum;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double resolutionOfMin;
  private double resolutionOfMax;
  private double pendingResolution;
  private double coarsest;
  private boolean unknown;
  private @Nullable Balance balance;
  private boolean mpi;

  /** A value that has no rank, or that the source has reduced. */
  private record Given(double value, double resolution, Doubles repeats) {}

  Accumulator(Series series) {
    this.series = series;
    overThreads = series.measure().reduce();
  }

  @Override
  public void add(int from, int thread, double value, double resolution) {
    if (!Double.isFinite(value)) {
      throw new CaseFailure(series + " is " + value + ", which is not finite.");
    }
    if (from < 0 && thread == Rank.NONE) {
      give(from, new Given(value, resolution, Doubles.NONE));
      return;
    }
    int owner = Math.max(from, 0);
    if (balance != null && thread <= 0) {
      balance.add(owner, value, mpi);
    }
    if (owner == rank) {
      threads++;
      pending =
          switch (overThreads) {
            case SUM -> pending + value;
            case MAX -> Math.max(pending, value);
            case MIN -> Math.min(pending, value);
            case MEAN -> pending + (value - pending) / threads;
          };
      pendingResolution = Math.max(pendingResolution, resolution);
      return;
    }
    if (owner < rank) {
      throw new IllegalStateException(series + ": rank " + owner + " came after rank " + rank);
    }
    closeRank();
    rank = owner;
    threads = 1;
    pending = value;
    pendingResolution = resolution;
  }

  @Override
  public void addRepeats(int from, Doubles values, double resolution) {
    if (from >= 0) {
      add(from, Rank.NONE, values.median(), resolution);
    } else {
      give(from, new Given(values.median(), resolution, values));
    }
  }

  @Override
  public void unknown(int from) {
    unknown |=
        from >= Rank.NONE
            || from == Rank.of(Reduce.SUM)
            || from == Rank.of(series.measure().reduce());
  }

  private void give(int from, Given value) {
    given = given == null ? new LinkedHashMap<>() : given;
    given.put(from, value);
  }

  void alsoTell(Balance listener, boolean isMpi) {
    balance = listener;
    mpi = isMpi;
  }

  int lastRank() {
    return rank;
  }

  /**
   * The metrics of this quantity. A count gives its largest share too, so that work that moves to
   * one rank shows.
   *
   * @param allRanks how many ranks there are, where a rank with no value has zero; else 0
   */
  List<Sample.Reading> finish(int allRanks) {
    if (unknown) {
      return List.of();
    }
    closeRank();
    Reduce wanted = series.measure().reduce();
    List<Reduce> reductions =
        wanted == Reduce.SUM && series.measure().kind() == Kind.EXACT
            ? List.of(wanted, Reduce.MAX)
            : List.of(wanted);
    if (ranks == 0) {
      return fromGiven(reductions);
    }
    int count = Math.max(allRanks, ranks);
    RankSpread spread = allRanks > 0 || ranks == rank + 1 ? bins.spread(count) : null;
    return reductions.stream()
        .map(
            reduce ->
                switch (reduce) {
                  case SUM -> reading(reduce, sum, coarsest * ranks, spread);
                  case MEAN -> reading(reduce, sum / count, coarsest, spread);
                  case MAX -> reading(reduce, max, resolutionOfMax, spread);
                  case MIN -> reading(reduce, min, resolutionOfMin, spread);
                })
        .toList();
  }

  /** Takes the wanted reductions if the source has them, else the one that says most. */
  private List<Sample.Reading> fromGiven(List<Reduce> reductions) {
    Map<Integer, Given> values = requireNonNullElse(given, Map.of());
    Given plain = values.get(Rank.NONE);
    if (plain != null) {
      return List.of(reading(reductions.get(0), plain, null));
    }
    List<Reduce> present =
        Stream.of(Reduce.MEAN, Reduce.SUM, Reduce.MAX, Reduce.MIN)
            .filter(reduce -> values.containsKey(Rank.of(reduce)))
            .toList();
    Stream<Reduce> first =
        present.contains(reductions.get(0))
            ? Stream.of(reductions.get(0))
            : present.stream().limit(1);
    List<Given> three =
        Stream.of(Reduce.MIN, Reduce.MEAN, Reduce.MAX)
            .flatMap(reduce -> Stream.ofNullable(values.get(Rank.of(reduce))))
            .toList();
    Sample.Range range =
        three.size() < 3
            ? null
            : new Sample.Range(three.get(0).value(), three.get(1).value(), three.get(2).value());
    return Stream.concat(first, reductions.stream().filter(present::contains))
        .distinct()
        .map(reduce -> reading(reduce, requireNonNull(values.get(Rank.of(reduce))), range))
        .toList();
  }

  private Sample.Reading reading(Reduce reduce, Given value, Sample.@Nullable Range range) {
    return new Sample.Reading(
        series.key(reduce),
        series.measure(),
        value.value(),
        value.resolution(),
        !requireNonNull(given).containsKey(Rank.NONE),
        null,
        range,
        value.repeats());
  }

  private Sample.Reading reading(
      Reduce reduce, double value, double resolution, @Nullable RankSpread spread) {
    if (!Double.isFinite(value)) {
      throw new CaseFailure(series + " adds up to " + value + ", which is not finite.");
    }
    return new Sample.Reading(series.key(reduce), series.measure(), value, resolution, spread);
  }

  private void closeRank() {
    if (threads == 0) {
      return;
    }
    threads = 0;
    ranks++;
    sum += pending;
    coarsest = Math.max(coarsest, pendingResolution);
    if (pending > max) {
      max = pending;
      resolutionOfMax = pendingResolution;
    }
    if (pending < min) {
      min = pending;
      resolutionOfMin = pendingResolution;
    }
    bins.add(rank, pending);
  }
}
