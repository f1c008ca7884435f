package dev.ranksum.verdict;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Disturbance;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.stats.Doubles;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Puts numbers in the place of launches, and has the real rule judge them. */
final class Timings implements Looks.Subject<RuntimeException> {
  /** Judges the first so many repetitions. */
  private final BiFunction<Integer, Criteria, List<MetricResult>> judge;

  private int repetitions;

  private Timings(BiFunction<Integer, Criteria, List<MetricResult>> judge) {
    this.judge = judge;
  }

  /** A run of one case, with the default settings. */
  static List<MetricResult> settle(BiFunction<Integer, Criteria, List<MetricResult>> judge) {
    return new Looks(Defaults.MIN_REPETITIONS, Defaults.MAX_REPETITIONS)
        .settle(criteria(Defaults.FALSE_ALARM_RATE), new Timings(judge));
  }

  /** One of a suite's cases, with the default settings and one timing. */
  static MetricResult settle(double[] before, double[] after, boolean interleaved, int cases) {
    Baseline stored =
        before.length == 0 || interleaved
            ? Baseline.NONE
            : Baseline.of(
                Baseline.Part.whole(
                    List.of(settle(new double[0], before, false, 1).toBaseline(null))));
    Timings launches =
        new Timings(
            (count, criteria) ->
                Judge.judge(
                    measured(after, count),
                    interleaved
                        ? stored.beside(
                            new Baseline.OtherSide(
                                "base",
                                Judge.asBaseline(measured(before, count), criteria),
                                Map.of()))
                        : stored,
                    criteria));
    return new Looks(
            Math.min(after.length, Defaults.MIN_REPETITIONS),
            Math.min(after.length, Defaults.MAX_REPETITIONS))
        .settle(criteria(Defaults.FALSE_ALARM_RATE / cases), launches)
        .get(0);
  }

  static Criteria criteria(double falseAlarmRate) {
    return new Criteria(
        "case", List.of(), EnumSet.allOf(Kind.class), FieldComparer.NONE, falseAlarmRate);
  }

  static double[] times(double[] values, double factor) {
    return Arrays.stream(values).map(value -> value * factor).toArray();
  }

  @Override
  public int repeatUpTo(int count) {
    repetitions = count;
    return count;
  }

  @Override
  public Optional<Disturbance> busy() {
    return Optional.empty();
  }

  @Override
  public boolean isOverBudget() {
    return false;
  }

  @Override
  public List<MetricResult> judge(Criteria criteria) {
    return judge.apply(repetitions, criteria);
  }

  static Measured measured(double[] values, int count) {
    Metric metric =
        new Metric(
            MetricKey.TOTAL_TIME,
            Measure.cost("time", "s"),
            "regex",
            Doubles.of(Arrays.copyOf(values, count)),
            0,
            false,
            null);
    return new Measured(count, List.of(metric), Set.of(), Map.of());
  }
}
