package dev.ranksum.profile.format.caliper;

import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.text.Words;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Adds up the rows of one launch by path and rank, whichever of Caliper's formats they come in. */
final class CaliperProfile {
  static final String NO_REGION = "(no region)";

  private static final Set<String> CHANNELS = Set.of("spot.channel", "cali.channel");

  private final Sink sink;
  private final Optional<Unit> declaredUnit;
  private final PathValues values = new PathValues();
  private final BitSet ranks = new BitSet();
  private final BitSet ranksOfSource = new BitSet();
  private final Set<String> leftOut = new TreeSet<>();
  private final Set<String> addedOver = new TreeSet<>();

  /** The tracks that have a value without a rank from the current source. */
  private final Map<Track, Reduce> rankless = new HashMap<>();

  private final Set<Track> withoutUnit = new HashSet<>();
  private boolean unitlessAreWhole = true;
  private boolean hasSourceWithoutRanks;
  private int sources;
  private int worldSize;
  private Function<String, CaseFailure> error = CaseFailure::new;

  CaliperProfile(Sink sink, Optional<Unit> declaredUnit) {
    this.sink = sink;
    this.declaredUnit = declaredUnit;
  }

  void startSource(Function<String, CaseFailure> errorOfSource) {
    error = errorOfSource;
    if (hasSourceWithoutRanks) {
      throw secondProfile();
    }
    sources++;
  }

  private CaseFailure secondProfile() {
    return error.apply(
        "this is a second profile, and mpi.rank does not tell the two apart. Name the files of one"
            + " launch, and have Caliper write one report, or record mpi.rank.");
  }

  void global(String name, String value) {
    if (name.equals("mpi.world.size") && value.matches("\\d{1,7}")) {
      worldSize = Integer.parseInt(value);
    }
  }

  void note(String text) {
    sink.note(text);
  }

  void leaveOut(String column) {
    leftOut.add(column);
  }

  void add(Row row) {
    if ("timeseries".equals(row.context.get("spot.channel"))) {
      sink.leftOut("the time series of loops");
      return;
    }
    leftOut.addAll(row.leftOut);
    row.rank.ifPresent(ranksOfSource::set);
    if (row.values.isEmpty()) {
      return;
    }
    row.context.keySet().removeAll(CHANNELS);
    List<String> names = row.path();
    CallPaths.Node path = values.paths.root();
    for (String name : names.isEmpty() ? List.of(NO_REGION) : names) {
      path = values.paths.child(path, name, row.error);
    }
    // Maxima and means over ranks cannot be added, so rows that have them are kept apart.
    boolean isReduced =
        row.rank.isEmpty()
            && row.values.stream()
                .anyMatch(
                    value ->
                        value.quantity().overRanks().filter(by -> by != Reduce.SUM).isPresent());
    Labels labels = isReduced ? new Labels(row.context) : Labels.NONE;
    if (!isReduced) {
      addedOver.addAll(row.context.keySet());
    }
    Set<Map.Entry<Measure, Integer>> filled = new HashSet<>();
    for (Row.Value value : row.values) {
      ColumnMeaning quantity = value.quantity();
      int slot =
          row.rank.isPresent()
              ? Track.slotOf(row.rank.getAsInt())
              : quantity.overRanks().map(Track::slotOf).orElse(Track.NO_RANK);
      if (filled.add(Map.entry(quantity.measure(), slot))) {
        add(new PathValues.Key(path, labels, quantity.measure()), slot, value, row);
      } else {
        leftOut.add(value.column());
      }
    }
  }

  private void add(PathValues.Key key, int slot, Row.Value value, Row row) {
    Track track = values.track(key, slot);
    if (track.has(slot) && !Track.isAdditive(slot)) {
      throw row.error.apply(
          Words.quoted(key.path().region())
              + " comes twice with values that are reduced over ranks, and cannot be added. Have"
              + " Caliper group by path alone.");
    }
    ColumnMeaning quantity = value.quantity();
    Optional<Unit> known = quantity.unit().or(() -> declaredUnit);
    if (known.isEmpty()) {
      withoutUnit.add(track);
      unitlessAreWhole &=
          slot == Track.slotOf(Reduce.MEAN)
              || value.printed().number().stripTrailingZeros().scale() <= 0;
    }
    Unit unit = known.orElse(Scan.ONE);
    track.combine(slot, value.printed().value(unit), quantity.overRows());
    track.resolution =
        Math.max(track.resolution, Readings.step(key.measure(), value.printed(), unit));
    if (slot == Track.NO_RANK) {
      rankless.put(track, quantity.overRows());
    }
  }

  void endSource() {
    if (ranksOfSource.intersects(ranks) || (ranksOfSource.isEmpty() && sources > 1)) {
      throw secondProfile();
    }
    hasSourceWithoutRanks = ranksOfSource.isEmpty();
    if (!hasSourceWithoutRanks) {
      rankless.forEach(this::placeRankless);
    }
    ranks.or(ranksOfSource);
    ranksOfSource.clear();
    rankless.clear();
  }

  /** What a process does before MPI_Init has no rank yet. */
  private void placeRankless(Track track, Reduce by) {
    if (ranksOfSource.cardinality() == 1) {
      track.combine(Track.slotOf(ranksOfSource.nextSetBit(0)), track.get(Track.NO_RANK), by);
    } else {
      sink.leftOut("the rows that name no rank");
    }
    track.set(Track.NO_RANK, Double.NaN);
  }

  void send(boolean partial, Source first) {
    if (!partial && !ranks.isEmpty()) {
      int launched = Math.max(sink.expectedRanks(), ranks.cardinality() > 1 ? worldSize : 0);
      Ranks.requireAll(ranks.stream(), launched, first);
    }
    settleUnit();
    values.complete();
    values.tracks.forEach(this::send);
    ProfilerFormat.noteLeftOut(sink, "columns", leftOut);
    if (!addedOver.isEmpty()) {
      note("rows that differ only in " + Words.some(addedOver, 5) + " are added up.");
    }
    if (!values.paths.hasMpi()) {
      sink.mpiIsNotTimed();
    }
    values.paths.sendTo(sink, Math.max(1, ranks.cardinality()));
  }

  /** Caliper once counted whole microseconds, and later seconds, under one name. */
  private void settleUnit() {
    if (withoutUnit.isEmpty()) {
      return;
    }
    note(
        "the file states no unit of time, and its values are taken as "
            + (unitlessAreWhole ? "microseconds" : "seconds")
            + ". The key unit says otherwise.");
    if (unitlessAreWhole) {
      for (Track track : withoutUnit) {
        track.resolution = 1e-6;
        for (int slot = 0; slot < track.slots(); slot++) {
          track.set(slot, track.has(slot) ? track.get(slot) / 1e6 : Double.NaN);
        }
      }
    }
  }

  private void send(PathValues.Key key, Track track) {
    Measure measure =
        key.measure().equals(Measure.CALLS) ? MpiCalls.calls(key.path().name()) : key.measure();
    // Outside all regions lie start-up and shutdown, which the program's authors chose not to time.
    if (key.path().region().equals(NO_REGION) && values.paths.root().children().size() > 1) {
      measure = measure.gated(Gate.WHEN_NAMED);
    }
    if (IntStream.range(0, track.slots()).anyMatch(slot -> Double.isInfinite(track.get(slot)))) {
      leftOut.add(measure.name());
      return;
    }
    for (int slot = 0; slot < track.slots(); slot++) {
      if (track.has(slot)) {
        sink.channel(key.path().region(), key.labels(), measure)
            .add(Track.rankOf(slot), track.get(slot), track.resolution);
      }
    }
  }
}
