package dev.ranksum.verdict;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** Puts numbers in the place of launches, and has the real rule judge them. */
final class Timings implements Looks.Subject<RuntimeException> {
  /** Gives the first so many repetitions. */
  private final IntFunction<Sampled> launches;

  private final Approved approved;

  private int repetitions;
  private Evidence last;

  private Timings(IntFunction<Sampled> launches, Approved approved) {
    this.launches = launches;
    this.approved = approved;
  }

  /** A run of one case, with the default settings. */
  static List<MetricResult> settle(IntFunction<Sampled> launches) {
    return new Looks(Defaults.MIN_REPETITIONS, Defaults.MAX_REPETITIONS)
        .settle(criteria(Defaults.FALSE_ALARM_RATE), new Timings(launches, Approved.NOTHING));
  }

  /** One of a suite's cases, with the default settings and one timing. */
  static MetricResult settle(double[] before, double[] after, boolean interleaved, int cases) {
    return evidence(before, after, interleaved, cases).verdicts().get(0);
  }

  static Evidence evidence(double[] before, double[] after, boolean interleaved, int cases) {
    Approved stored =
        before.length == 0 || interleaved
            ? Approved.NOTHING
            : Approved.of(evidence(new double[0], before, false, 1).sampled().own());
    Timings launches =
        new Timings(
            count ->
                interleaved
                    ? Sampled.of(measured(after, count)).beside("base", measured(before, count))
                    : Sampled.of(measured(after, count)),
            stored);
    new Looks(
            Math.min(after.length, Defaults.MIN_REPETITIONS),
            Math.min(after.length, Defaults.MAX_REPETITIONS))
        .settle(criteria(Defaults.FALSE_ALARM_RATE / cases), launches);
    return launches.last;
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
    last = new Evidence(launches.apply(repetitions), approved, criteria);
    return last.verdicts();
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
