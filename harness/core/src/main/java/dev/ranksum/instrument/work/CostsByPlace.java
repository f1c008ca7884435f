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
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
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

  /** The top level of a project's own Python modules, which grows with each class and function. */
  private static final String IMPORTS = "imports";

  private static final double IMPORTS_BAND = 0.05;
  private static final double IMPORTS_LEEWAY = 5_000_000;

  /** What a test's count may move by in any case. */
  private static final Counts TEST_LEEWAY = new Counts(20_000, 2_000, 50_000);

  /**
   * What a Python's count may move by in any case: the state of its heap and of the caches follows
   * all that it has imported.
   */
  private static final Counts PYTHON_LEEWAY = new Counts(100_000, 20_000, 1_000_000);

  /** The largest programs run a few hundred thousand lines. */
  private static final int MOST_PLACES = 1_000_000;

  private final Map<Place, Counts> byPlace = new HashMap<>();
  private final Map<Located.Call, Counts> byCall = new HashMap<>();
  private final Map<Place, Long> serialLines = new HashMap<>();
  private final Map<Integer, Counts> byRank = new TreeMap<>();
  private final Map<String, String> functionNames = new HashMap<>();
  private final Set<String> notes = new TreeSet<>();
  private boolean hasCache = true;
  private int interpreters;
  private @Nullable CostsByPlace imports;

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

  String nameOf(String symbol) {
    return functionNames.computeIfAbsent(symbol, FunctionName::of);
  }

  /** Those of the top level of the project's own Python modules. */
  CostsByPlace imports() {
    if (imports == null) {
      imports = new CostsByPlace();
    }
    return imports;
  }

  void note(String text) {
    notes.add(text);
  }

  void addInterpreter() {
    interpreters++;
  }

  /** Adds some places of another, with the calls among them. Returns what they cost. */
  Counts take(CostsByPlace other, Predicate<Place> wanted) {
    Set<String> hosts = new HashSet<>();
    Counts sum = Counts.NONE;
    for (Map.Entry<Place, Counts> cost : other.byPlace.entrySet()) {
      if (wanted.test(cost.getKey())) {
        add(cost.getKey(), cost.getValue());
        hosts.add(cost.getKey().host());
        sum = sum.plus(cost.getValue());
      }
    }
    other.byCall.forEach(
        (call, cost) -> {
          if (hosts.contains(call.caller()) && hosts.contains(call.callee())) {
            addCall(call, cost);
          }
        });
    return sum;
  }

  Counts ofAllPlaces() {
    return byPlace.values().stream().reduce(Counts.NONE, Counts::plus);
  }

  void add(Place place, Counts cost) {
    byPlace.merge(place, cost, Counts::plus);
  }

  void add(Place place, Counts cost, Lines from) {
    add(place, cost);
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
    imports().byRank.merge(rank, process.ofImports(), Counts::plus);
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

  /** Takes waiting out of a rank's sums. Its lines keep it, since nobody has noted them. */
  void leaveOut(int rank, Counts waiting) {
    byRank.computeIfPresent(rank, (unused, counts) -> counts.less(waiting));
  }

  /** What {@link SerialLines} has found in all processes. */
  Map<Place, Long> serialLines() {
    return serialLines;
  }

  /** Gives each of some ranks the same share of their work, where timing has dealt it out. */
  void evenOut(Set<Integer> ranks) {
    Counts rest =
        ranks.stream()
            .map(rank -> byRank.getOrDefault(rank, Counts.NONE))
            .reduce(Counts.NONE, Counts::plus);
    int left = ranks.size();
    for (int rank : ranks) {
      Counts share = rest.times(1.0 / left--);
      byRank.put(rank, share);
      rest = rest.less(share);
    }
  }

  long instructions() {
    return byRank.values().stream().mapToLong(Counts::instructions).sum();
  }

  /** Sends the metrics, which hold for a {@code toolchain} if one is known. */
  void sendTo(Sink sink, @Nullable String toolchain) {
    notes.forEach(sink::note);
    sendOfApplication(sink, INSTRUCTIONS.holdingFor(toolchain), Counts::instructions);
    if (hasCache) {
      sendOfApplication(sink, CYCLES.holdingFor(toolchain), Counts::cycles);
      sendOfApplication(sink, CACHE_MISSES.holdingFor(toolchain), Counts::misses);
    }
    if (interpreters > 0) {
      Counting counting = new Counting(IMPORTS_BAND, true, interpreters * IMPORTS_LEEWAY);
      Measure measure = INSTRUCTIONS.holdingFor(toolchain).counted(counting);
      imports().send(sink, IMPORTS, measure, Counts::instructions);
    }
  }

  private void sendOfApplication(Sink sink, Measure measure, ToDoubleFunction<Counts> value) {
    double leeway =
        interpreters * value.applyAsDouble(PYTHON_LEEWAY)
            + (isOfATest && interpreters == 0 ? value.applyAsDouble(TEST_LEEWAY) : 0);
    Counting counting = new Counting(measure.counting().usualBand(), true, leeway);
    send(sink, REGION, measure.counted(counting), value);
  }

  private void send(Sink sink, String region, Measure measure, ToDoubleFunction<Counts> value) {
    byRank.forEach(
        (rank, counts) ->
            sink.channel(region, Labels.NONE, measure)
                .add(Rank.of(rank), value.applyAsDouble(counts), 0));
    if (measure.role() != Role.CACHE_MISSES) {
      sink.locate(
          new Located(
              new MetricKey(region, Labels.NONE, measure.name(), Reduce.SUM),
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
