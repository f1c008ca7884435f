package dev.ranksum.profile.reduce;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.ByRank;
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
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces one quantity over threads and ranks. Only of a result are the single values kept. */
final class Accumulator implements Sink.Channel {
  private final Series series;
  private final Reduce overThreads;
  private final RankBins bins = new RankBins();
  private @Nullable Map<Rank, Given> given;
  private final RankSet ranks = new RankSet();

  /** Only for a result that is held on every rank. */
  private final @Nullable RankValues each;

  /**
   * The rank whose threads are being added up in {@code pending}, while {@code threads} is not 0.
   */
  private int rank;

  private int threads;
  private double pending;
  private double sum;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private int rankOfMin;
  private int rankOfMax;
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
    each =
        series.measure().kind() == Kind.RESULT && overThreads == Reduce.MAX
            ? new RankValues()
            : null;
  }

  @Override
  public void add(Rank from, OptionalInt thread, double value, double resolution) {
    if (!Double.isFinite(value)) {
      throw new CaseFailure(series + " is " + value + ", which is not finite.");
    }
    if (each != null) {
      each.add(from, thread, value, resolution);
    }
    if (!(from instanceof Rank.One) && thread.isEmpty()) {
      give(from, new Given(value, resolution, Doubles.NONE));
      return;
    }
    // Threads that name no rank are those of a program with one process.
    int owner = from instanceof Rank.One one ? one.number() : 0;
    if (balance != null && thread.orElse(0) == 0) {
      balance.add(owner, value, mpi);
    }
    if (threads > 0 && owner == rank) {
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
    closeRank();
    if (!ranks.add(owner)) {
      throw new CaseFailure(
          series + " of rank " + owner + " comes more than once. Name the files of one launch.");
    }
    rank = owner;
    threads = 1;
    pending = value;
    pendingResolution = resolution;
  }

  @Override
  public void addRepeats(Rank from, Doubles values, double resolution) {
    if (from instanceof Rank.One) {
      add(from, values.median(), resolution);
    } else {
      if (each != null) {
        each.add(from, OptionalInt.empty(), values.median(), resolution);
      }
      give(from, new Given(values.median(), resolution, values));
    }
  }

  @Override
  public void unknown(Rank from) {
    unknown |=
        !(from instanceof Rank.Reduced)
            || from.is(Reduce.SUM)
            || from.is(series.measure().reduce());
  }

  private void give(Rank from, Given value) {
    given = given == null ? new LinkedHashMap<>() : given;
    given.put(from, value);
  }

  /** Has the time of each main thread counted in the balance too. */
  void countIn(Balance ofLaunch, boolean isMpi) {
    balance = ofLaunch;
    mpi = isMpi;
  }

  /** One more than the highest rank that has a value. */
  int span() {
    return ranks.span();
  }

  /**
   * The metrics of this quantity. A count also gives its maximum over the ranks, which shows work
   * that moves to one rank.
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
    if (ranks.size() == 0) {
      return fromGiven(reductions);
    }
    int count = Math.max(allRanks, ranks.size());
    RankSpread spread =
        allRanks > 0 || ranks.size() == ranks.span()
            ? bins.spread(count, ranks.firstMissing())
            : null;
    return reductions.stream()
        .map(
            reduce ->
                switch (reduce) {
                  case SUM -> reading(reduce, sum, coarsest * ranks.size(), spread);
                  case MEAN -> reading(reduce, sum / count, coarsest, spread);
                  case MAX -> reading(reduce, max, resolutionOfMax, spread);
                  case MIN -> reading(reduce, min, resolutionOfMin, spread);
                })
        .toList();
  }

  /**
   * Takes the wanted reductions if the source has them, else the first of mean, sum, max and min
   * that the source has.
   */
  private List<Sample.Reading> fromGiven(List<Reduce> reductions) {
    Map<Rank, Given> values = requireNonNullElse(given, Map.of());
    Given plain = values.get(Rank.none());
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
        !requireNonNull(given).containsKey(Rank.none()),
        null,
        range,
        value.repeats(),
        byRank());
  }

  private Sample.Reading reading(
      Reduce reduce, double value, double resolution, @Nullable RankSpread spread) {
    if (!Double.isFinite(value)) {
      throw new CaseFailure(series + " adds up to " + value + ", which is not finite.");
    }
    return new Sample.Reading(
        series.key(reduce), series.measure(), value, resolution, spread, byRank());
  }

  private Optional<ByRank> byRank() {
    return each == null ? Optional.empty() : each.finish();
  }

  private void closeRank() {
    if (threads == 0) {
      return;
    }
    threads = 0;

    sum += pending;
    coarsest = Math.max(coarsest, pendingResolution);
    // A tie goes to the lower rank, whichever came first.
    if (pending > max || (pending == max && rank < rankOfMax)) {
      rankOfMax = rank;
      max = pending;
      resolutionOfMax = pendingResolution;
    }
    if (pending < min || (pending == min && rank < rankOfMin)) {
      rankOfMin = rank;
      min = pending;
      resolutionOfMin = pendingResolution;
    }
    bins.add(rank, pending);
  }
}
