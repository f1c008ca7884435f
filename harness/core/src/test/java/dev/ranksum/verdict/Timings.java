package dev.ranksum.verdict;

import dev.ranksum.compare.UntilClear;
import dev.ranksum.experiment.StoppingRule;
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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/** Puts numbers in the place of launches, and has the real rule judge them. */
record Timings(IntFunction<Sampled> launches, List<Sampled> taken) implements StoppingRule.Series {
  /** A run of one case, with the default settings. */
  static List<MetricResult> settle(IntFunction<Sampled> launches) {
    return settle(launches, Defaults.MAX_REPETITIONS, Approved.NOTHING, Defaults.FALSE_ALARM_RATE)
        .verdicts();
  }

  private static Evidence settle(
      IntFunction<Sampled> launches, int most, Approved approved, double rate) {
    UntilClear rule =
        new UntilClear(
            new Looks(
                Math.min(most, Defaults.MIN_REPETITIONS), Math.min(most, Defaults.MAX_REPETITIONS)),
            own -> List.of(),
            approved,
            criteria(rate));
    Timings series = new Timings(launches, new ArrayList<>());
    try {
      rule.repeat(series);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Evidence(series.taken.get(series.taken.size() - 1), approved, rule.lastLook());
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
    return settle(
        count ->
            interleaved
                ? Sampled.of(measured(after, count)).beside("base", measured(before, count))
                : Sampled.of(measured(after, count)),
        after.length,
        stored,
        Defaults.FALSE_ALARM_RATE / cases);
  }

  static Criteria criteria(double falseAlarmRate) {
    return new Criteria(
        "case", List.of(), EnumSet.allOf(Kind.class), FieldComparer.NONE, falseAlarmRate);
  }

  static double[] times(double[] values, double factor) {
    return Arrays.stream(values).map(value -> value * factor).toArray();
  }

  @Override
  public Sampled upTo(int count) {
    taken.add(launches.apply(count));
    return taken.get(taken.size() - 1);
  }

  @Override
  public Optional<Disturbance> busy() {
    return Optional.empty();
  }

  @Override
  public boolean isOverBudget() {
    return false;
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
