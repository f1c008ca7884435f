package dev.ranksum.profile.reduce;

import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Wildcard;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one collector read from one launch, reduced over ranks.
 *
 * @param complete whether what it does not list is zero
 * @param runTime the seconds that the program ran by the profile's clock; 0 if it has none
 * @param balance how evenly the ranks work, in a sentence; empty if the source cannot tell
 * @param warnings what may be wrong with the run or its collector
 * @param leftOut what the reader recognised and does not read, which is the same in every run
 */
public record Sample(
    String source,
    boolean complete,
    double runTime,
    List<Reading> readings,
    String balance,
    List<String> warnings,
    List<String> leftOut,
    List<Located> located,
    Map<MetricKey, Field> fields,
    FoundDefects defects,
    List<Wildcard> wildcards,
    Optional<Executed> executed) {
  public Sample with(List<Located> others, FoundDefects found) {
    return new Sample(
        source, complete, runTime, readings, balance, warnings, leftOut, others, fields, found,
        wildcards, executed);
  }

  /** All that the reader had to say. */
  public List<String> notes() {
    return Stream.concat(warnings.stream(), leftOut.stream()).toList();
  }

  /**
   * One metric's value in one launch.
   *
   * @param repeats the single values, where the launch measured it several times and {@code value}
   *     is their median
   */
  public record Reading(
      MetricKey key,
      Measure measure,
      double value,
      double resolution,
      boolean overRanks,
      @Nullable RankSpread ranks,
      @Nullable Range range,
      Doubles repeats,
      Optional<ByRank> byRank) {
    Reading(
        MetricKey key,
        Measure measure,
        double value,
        double resolution,
        @Nullable RankSpread ranks,
        Optional<ByRank> byRank) {
      this(
          key,
          measure,
          value,
          resolution,
          true,
          ranks,
          ranks == null
              ? null
              : new Range(ranks.lowest().value(), ranks.mean(), ranks.highest().value()),
          Doubles.NONE,
          byRank);
    }
  }

  /** A quantity over the ranks. */
  public record Range(double min, double mean, double max) {}

  /** The wall time of a launch. */
  public static Sample wallTime(double seconds, boolean gated) {
    Measure measure = Measure.TIME.gated(gated ? Gate.ALWAYS : Gate.WHEN_NAMED);
    return ofOne(Samples.WALL, MetricKey.TOTAL_TIME, measure, seconds);
  }

  /**
   * That a suite's test has passed. It gives every test a baseline, so that a new or a dropped one
   * is noticed.
   */
  public static Sample passedTest() {
    MetricKey key = MetricKey.TEST_PASSED;
    return ofOne(key.region(), key, Measure.count(key.measure(), "count"), 1);
  }

  /** Defects, and no values. */
  public static Sample of(String source, FoundDefects defects) {
    return plain(source, List.of(), List.of(), defects);
  }

  /** No values, and why. */
  public static Sample warning(String source, String sentence) {
    return plain(source, List.of(), List.of(sentence), FoundDefects.NONE);
  }

  private static Sample ofOne(String source, MetricKey key, Measure measure, double value) {
    Reading reading = new Reading(key, measure, value, 0, null, Optional.empty());
    return plain(source, List.of(reading), List.of(), FoundDefects.NONE);
  }

  private static Sample plain(
      String source, List<Reading> readings, List<String> warnings, FoundDefects defects) {
    return new Sample(
        source,
        false,
        0,
        readings,
        "",
        warnings,
        List.of(),
        List.of(),
        Map.of(),
        defects,
        List.of(),
        Optional.empty());
  }
}
