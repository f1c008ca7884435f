package dev.ranksum.profile.reduce;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeSite;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.SampleRuns;
import dev.ranksum.profile.code.Breakdowns;
import dev.ranksum.profile.code.Located;
import dev.ranksum.stats.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers the launches of one case into metrics. */
public final class Samples {
  static final String WALL = "wall";

  /** The spread over ranks is the median of this many launches, which bounds its memory. */
  private static final int MOST_SPREADS = 9;

  private final Map<MetricKey, Track> tracks = new LinkedHashMap<>();
  private final Set<String> completeSources = new TreeSet<>();
  private final Map<String, List<Double>> runTimes = new TreeMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final Map<MetricKey, Breakdown> breakdowns = new HashMap<>();
  private final Map<MetricKey, Map<CodeSite, Double>> sites = new HashMap<>();
  private final Map<MetricKey, Metric> defects = new LinkedHashMap<>();
  private int repetitions;

  private static final class Track {
    final Measure measure;
    final String source;
    final List<RankSpread> spreads = new ArrayList<>();
    final List<Field> fields = new ArrayList<>();
    double[] values = new double[0];
    Doubles repeats = Doubles.NONE;
    @Nullable ByRank byRank;
    boolean overRanks;
    double resolution;

    Track(Measure measure, String source) {
      this.measure = measure;
      this.source = source;
    }
  }

  public int repetitions() {
    return repetitions;
  }

  /**
   * Adds all that was read from one launch. A collector's own {@code total time} takes the place of
   * the wall time.
   */
  public void add(List<Sample> launch) {
    boolean ownTotal =
        launch.stream()
            .anyMatch(
                sample ->
                    !sample.source().equals(WALL)
                        && sample.readings().stream()
                            .anyMatch(reading -> reading.key().equals(MetricKey.TOTAL_TIME)));
    repetitions++;
    for (Sample sample : launch) {
      takeNotes(sample);
      sample.located().stream()
          .filter(one -> !breakdowns.containsKey(one.key()))
          .forEach(this::locate);
      sample.defects().byKey().forEach((key, places) -> addDefect(key, places, sample.source()));
      if (sample.complete()) {
        completeSources.add(sample.source());
      }
      if (sample.runTime() > 0) {
        runTimes
            .computeIfAbsent(sample.source(), unused -> new ArrayList<>())
            .add(sample.runTime());
      }
      if (!ownTotal || !sample.source().equals(WALL)) {
        sample.readings().forEach(reading -> add(sample, reading));
      }
    }
    tracks.forEach(
        (key, track) -> {
          if (track.values.length < repetitions) {
            requireComplete(key, track, "repetition " + repetitions);
            track.values = Arrays.copyOf(track.values, repetitions);
          }
        });
  }

  /** A defect that one launch shows is there, whatever the others show. */
  private void addDefect(MetricKey key, Breakdown places, String source) {
    defects.merge(
        key,
        new Metric(
            key,
            Measure.DEFECTS,
            source,
            SampleRuns.of(Doubles.of(places.defects().size())),
            0,
            false,
            null,
            places,
            List.of(),
            Optional.empty()),
        BinaryOperator.maxBy(Comparator.comparingDouble(Metric::value)));
  }

  /**
   * Takes a launch's notes, and its breakdowns in place of earlier ones, but none of its values.
   */
  public void explainBy(Sample sample) {
    takeNotes(sample);
    // Tracing stretches a critical path, so its summary stays that of the launch that is judged.
    sample.located().stream().filter(one -> one.path() == null).forEach(this::locate);
  }

  private void locate(Located located) {
    breakdowns.put(located.key(), Breakdowns.of(located));
    sites.put(located.key(), located.bySite());
  }

  private void takeNotes(Sample sample) {
    notes.addAll(sample.warnings());
    leftOut.addAll(sample.leftOut());
  }

  private void add(Sample sample, Sample.Reading reading) {
    MetricKey key = reading.key();
    Field field = sample.fields().get(key);
    // The files of two collectors often both have the time, which needs no prefix to be told apart.
    for (int number = 2;
        field != null && reading.measure().is(Measure.Trait.ATTRIBUTE) && isTaken(key);
        number++) {
      field = field.numbered(number);
      key = new MetricKey(field.variable(), key.labels(), key.measure(), key.reduce());
    }
    add(sample, key, reading, field);
  }

  private boolean isTaken(MetricKey key) {
    Track track = tracks.get(key);
    return track != null && track.values.length == repetitions;
  }

  private void add(Sample sample, MetricKey key, Sample.Reading reading, @Nullable Field field) {
    Track track =
        tracks.computeIfAbsent(key, unused -> new Track(reading.measure(), sample.source()));
    if (isTaken(key)) {
      throw new CaseFailure(
          key
              + " is collected twice ("
              + track.source
              + " and "
              + sample.source()
              + "). Give each its own "
              + (track.fields.isEmpty() ? "region or measure." : "prefix."));
    }
    if (track.values.length < repetitions - 1) {
      requireComplete(key, track, "the repetitions before");
    }
    track.values = Arrays.copyOf(track.values, repetitions);
    track.values[repetitions - 1] = reading.value();
    track.resolution =
        repetitions == 1 ? reading.resolution() : Math.min(track.resolution, reading.resolution());

    if (field != null && track.fields.stream().noneMatch(field::hasValuesOf)) {
      track.fields.add(field);
    }
    reading
        .byRank()
        .ifPresent(own -> track.byRank = track.byRank == null ? own : track.byRank.and(own));
    track.repeats = reading.repeats();
    track.overRanks = reading.overRanks();
    RankSpread spread = reading.ranks();
    if (spread != null && track.spreads.size() < MOST_SPREADS) {
      track.spreads.add(
          !track.spreads.isEmpty() && track.spreads.get(0).equals(spread)
              ? track.spreads.get(0)
              : spread);
    }
  }

  private void requireComplete(MetricKey key, Track track, String where) {
    if (!completeSources.contains(track.source)) {
      throw new CaseFailure(
          key + " is missing from " + where + ". Every launch must give the same metrics.");
    }
  }

  /**
   * As {@link #measured}, but a single launch that measured a value several times gives each as a
   * sample.
   */
  public Measured measuredWithRepeats() {
    return measured(
        track ->
            repetitions == 1 && track.repeats.size() > 1
                ? track.repeats
                : Doubles.of(track.values));
  }

  public Measured measured() {
    return measured(track -> Doubles.of(track.values));
  }

  /** The readers' warnings on all launches. */
  public Set<String> notes() {
    return notes;
  }

  /** What the readers recognised in any launch, and do not read. */
  public Set<String> leftOut() {
    return leftOut;
  }

  private Measured measured(Function<Track, Doubles> samples) {
    List<Metric> metrics = new ArrayList<>(defects.values());
    tracks.forEach(
        (key, track) -> {
          RankSpread spread = typical(track.spreads);
          metrics.add(
              new Metric(
                  key,
                  track.measure,
                  track.source,
                  SampleRuns.of(samples.apply(track)),
                  track.resolution,
                  track.overRanks,
                  spread,
                  breakdowns.getOrDefault(key, Breakdown.NONE),
                  List.copyOf(track.fields),
                  Optional.ofNullable(track.byRank).map(all -> all.storedAs(spread))));
        });
    Map<String, Double> medians = new TreeMap<>();
    runTimes.forEach(
        (source, times) ->
            medians.put(
                source, Doubles.of(times.stream().mapToDouble(Double::doubleValue)).median()));
    return new Measured(
        repetitions, metrics, Set.copyOf(completeSources), medians, Map.copyOf(sites));
  }

  /**
   * The median of each bin, with the outliers of the launch whose highest rank was the most
   * typical.
   */
  private static @Nullable RankSpread typical(List<RankSpread> spreads) {
    if (spreads.isEmpty()) {
      return null;
    }
    RankSpread first = spreads.get(0);
    if (spreads.stream().allMatch(first::equals)) {
      return first;
    }
    List<RankSpread> alike =
        spreads.stream()
            .filter(spread -> spread.count() == first.count())
            .sorted(Comparator.comparingDouble(spread -> spread.highest().value()))
            .toList();
    Doubles bins =
        Doubles.of(
            IntStream.range(0, first.binCount())
                .mapToDouble(
                    bin ->
                        Doubles.of(alike.stream().mapToDouble(spread -> spread.bin(bin)))
                            .median()));
    return new RankSpread(
        first.count(), first.width(), bins, alike.get(alike.size() / 2).outliers());
  }
}
