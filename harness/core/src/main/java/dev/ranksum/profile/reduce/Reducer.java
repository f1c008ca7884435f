package dev.ranksum.profile.reduce;

import dev.ranksum.field.store.Archive;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Wildcard;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sink that reduces each quantity over ranks as it is read. */
public final class Reducer implements Sink {
  private static final int MOST_NOTES = 10;
  private static final int MOST_PARTS = 1000;
  private static final int LONGEST_PART = 160;

  private final Map<Series, Accumulator> accumulators = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final Balance balance = new Balance();
  private final List<Located> located = new ArrayList<>();
  private final List<DefectReport> defects = new ArrayList<>();
  private final List<Wildcard> wildcards = new ArrayList<>();
  private final String source;
  private final boolean listsEveryCall;
  private final Predicate<String> isMpi;
  private final int expectedRanks;
  private final Archive archive;
  private final Map<MetricKey, Field> fields = new LinkedHashMap<>();
  private Optional<CaseFailure> firstFailure = Optional.empty();
  private Optional<Executed> executed = Optional.empty();
  private boolean complete;
  private double runTime;
  private boolean timesMpi = true;
  private List<Breakdown.Frame> callTree = List.of();

  public Reducer(
      String source,
      boolean listsEveryCall,
      Predicate<String> isMpi,
      int expectedRanks,
      Archive archive) {
    this.archive = archive;
    this.source = source;
    this.listsEveryCall = listsEveryCall;
    this.isMpi = isMpi;
    this.expectedRanks = expectedRanks;
    complete = listsEveryCall;
  }

  @Override
  public Channel channel(String region, Labels labels, Measure measure) {
    if (accumulators.size() > Series.MOST) {
      throw Series.tooMany();
    }
    Accumulator accumulator =
        accumulators.computeIfAbsent(new Series(region, labels, measure), Accumulator::new);
    if (listsEveryCall
        && measure.role().isTime()
        && measure.isInSeconds()
        && labels.isEmpty()
        && measure.gate() != Gate.WHEN_NAMED) {
      accumulator.countIn(balance, isMpi.test(region));
    }
    return accumulator;
  }

  @Override
  public void runTime(double seconds) {
    runTime = Math.max(runTime, seconds);
  }

  @Override
  public int expectedRanks() {
    return expectedRanks;
  }

  @Override
  public void note(String text) {
    if (notes.size() < MOST_NOTES) {
      notes.add(text);
    }
  }

  @Override
  public void leftOut(String part) {
    if (leftOut.size() < MOST_PARTS) {
      leftOut.add(Words.printable(Words.shortened(part, LONGEST_PART)));
    }
  }

  @Override
  public void locate(Located one) {
    located.add(one);
  }

  @Override
  public void executed(Executed code) {
    executed = Optional.of(code);
  }

  @Override
  public void defects(List<DefectReport> found) {
    MetricKey check = MetricKey.ofCheck(source);
    channel(check.region(), check.labels(), Measure.count(check.measure(), "count"))
        .add(Rank.none(), 1, 0);
    defectsSoFar(found);
  }

  @Override
  public void defectsSoFar(List<DefectReport> found) {
    defects.addAll(found);
  }

  @Override
  public void wildcards(List<Wildcard> found) {
    wildcards.addAll(found);
  }

  @Override
  public void callTree(List<Breakdown.Frame> frames) {
    callTree = List.copyOf(frames);
  }

  @Override
  public void mpiIsNotTimed() {
    timesMpi = false;
  }

  @Override
  public Archive archive() {
    return archive;
  }

  @Override
  public void field(Measure measure, Field field) {
    channel(field.variable(), Labels.NONE, measure)
        .add(Rank.none(), field.summary().sizes().rms(), 0);
    fields.put(new Series(field.variable(), Labels.NONE, measure).key(measure.reduce()), field);
  }

  @Override
  public void failedInPart(CaseFailure failure) {
    firstFailure = firstFailure.or(() -> Optional.of(failure));
    Sink.super.failedInPart(failure);
  }

  /** The first part of the source that has failed. */
  public Optional<CaseFailure> failure() {
    return firstFailure;
  }

  @Override
  public void incomplete() {
    complete = false;
  }

  /** A rank talks to few others, so one without a count for a peer sent it nothing. */
  private static boolean isToPeer(Series series) {
    return series.labels().values().containsKey(Labels.PEER)
        && (series.measure().role() == Role.BYTES || series.measure().role() == Role.CALLS);
  }

  /** The tree goes with the first time of one of its regions, as it belongs to no single one. */
  private Optional<Located> treeAmong(List<Sample.Reading> readings) {
    Set<String> regions =
        callTree.stream().map(Breakdown.Frame::function).collect(Collectors.toSet());
    return readings.stream()
        .filter(
            reading -> reading.measure().isInSeconds() && regions.contains(reading.key().region()))
        .findFirst()
        .map(reading -> Located.tree(reading.key(), callTree));
  }

  public Sample finish() {
    int ranks = accumulators.values().stream().mapToInt(Accumulator::span).max().orElse(0);
    List<Sample.Reading> readings =
        Stream.concat(
                accumulators.entrySet().stream()
                    .flatMap(
                        entry ->
                            entry
                                .getValue()
                                .finish(listsEveryCall || isToPeer(entry.getKey()) ? ranks : 0)
                                .stream()),
                timesMpi ? balance.readings() : Stream.empty())
            .toList();
    return new Sample(
        source,
        complete,
        runTime,
        readings,
        timesMpi ? balance.describe() : "",
        List.copyOf(notes),
        leftOut.isEmpty()
            ? List.of()
            : List.of("left out of " + source + ": " + Words.some(leftOut, MOST_NOTES) + "."),
        Stream.concat(located.stream(), treeAmong(readings).stream()).toList(),
        fields,
        new FoundDefects(List.copyOf(defects), Map.of()),
        List.copyOf(wildcards),
        executed);
  }
}
