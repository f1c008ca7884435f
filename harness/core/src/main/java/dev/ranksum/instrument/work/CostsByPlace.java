package dev.ranksum.instrument.work;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.input.Lines;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The costs of all the processes of one launch: by rank, by place and by call. */
final class CostsByPlace {
  static final String REGION = "application";

  static final Measure INSTRUCTIONS = measure("instructions", Role.INSTRUCTIONS, 0.01);
  private static final Measure CYCLES = measure("cycles", Role.CYCLES, 0.02);

  /** A rank that waits evicts lines of the cache, and for how long it waits varies. */
  private static final Measure CACHE_MISSES =
      measure("cache_misses", Role.CACHE_MISSES, 0.05).gated(Gate.WHEN_NAMED);

  /** The largest programs run a few hundred thousand lines. */
  private static final int MOST_PLACES = 1_000_000;

  private final Map<Place, Counts> byPlace = new HashMap<>();
  private final Map<Located.Call, Counts> byCall = new HashMap<>();
  private final Map<Integer, Counts> byRank = new TreeMap<>();
  private final Map<String, String> functionNames = new HashMap<>();
  private boolean hasCache = true;

  /** The tests of a suite can be so short that the environment and the paths would decide. */
  private final boolean isOfATest;

  CostsByPlace() {
    this(false);
  }

  CostsByPlace(boolean isOfATest) {
    this.isOfATest = isOfATest;
  }

  private static Measure measure(String name, Role role, double band) {
    return Measure.count(name, "count")
        .as(role)
        .counted(new Counting(band, true))
        .with(Measure.Trait.BASIS_IS_TOOLCHAIN);
  }

  /** Ranksum's own library is no part of the program, and an upgrade must not change a count. */
  boolean isLeftOut(String object) {
    return object.endsWith("/libranksum-work.so");
  }

  /** What the C library's search costs depends on the size of the environment. */
  boolean searchesTheEnvironment(String object, String function) {
    return isOfATest && function.equals("getenv") && object.contains("/libc");
  }

  /** A measure with an amount by which a test's count may always move. */
  private Measure withFloor(Measure measure, double amount) {
    return measure.counted(
        new Counting(measure.counting().usualBand(), true, isOfATest ? amount : 0));
  }

  String nameOf(String symbol) {
    return functionNames.computeIfAbsent(symbol, FunctionName::of);
  }

  void add(Place place, Counts cost, Lines from) {
    byPlace.merge(place, cost, Counts::plus);
    if (byPlace.size() > MOST_PLACES) {
      throw from.error(
          "the profile has costs at more than "
              + Words.count(MOST_PLACES, "place")
              + ". Count a smaller part of the program.");
    }
  }

  void addCall(Located.Call call, Counts cost) {
    byCall.merge(call, cost, Counts::plus);
  }

  void addProcess(int rank, CallgrindFile.Summary process) {
    byRank.merge(rank, process.counts(), Counts::plus);
    hasCache &= process.hasCache();
  }

  /** A process of which only the total is of interest. */
  void addWhole(int rank, Place place, Counts counts, boolean withCache) {
    byPlace.merge(place, counts, Counts::plus);
    byRank.merge(rank, counts, Counts::plus);
    hasCache &= withCache;
  }

  /** A rank is one of the launch's also if it does no work. */
  void addRank(int rank) {
    byRank.putIfAbsent(rank, Counts.NONE);
  }

  long instructions() {
    return byRank.values().stream().mapToLong(Counts::instructions).sum();
  }

  /** Sends the metrics, which hold for a {@code toolchain} if one is known. */
  void sendTo(Sink sink, @Nullable String toolchain) {
    send(sink, withFloor(INSTRUCTIONS, 20_000).holdingFor(toolchain), Counts::instructions, true);
    if (hasCache) {
      send(sink, withFloor(CYCLES, 50_000).holdingFor(toolchain), Counts::cycles, true);
      send(sink, withFloor(CACHE_MISSES, 2_000).holdingFor(toolchain), Counts::misses, false);
    }
  }

  private void send(Sink sink, Measure measure, ToDoubleFunction<Counts> value, boolean located) {
    byRank.forEach(
        (rank, counts) ->
            sink.channel(REGION, Labels.NONE, measure)
                .add(Rank.of(rank), value.applyAsDouble(counts), 0));
    if (located) {
      sink.locate(
          new Located(
              new MetricKey(REGION, Labels.NONE, measure.name(), Reduce.SUM),
              valuesOf(byPlace, value),
              valuesOf(byCall, value)));
    }
  }

  private static <K> Map<K, Double> valuesOf(
      Map<K, Counts> counts, ToDoubleFunction<Counts> value) {
    return counts.entrySet().stream()
        .collect(toMap(Map.Entry::getKey, entry -> value.applyAsDouble(entry.getValue())));
  }
}
