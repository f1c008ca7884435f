package dev.ranksum.bisect.measure;

import dev.ranksum.bisect.search.Question;
import dev.ranksum.experiment.Measurement;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Judge;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives an unclear timing more launches. Each round is an experiment of the size that the scenario
 * asks for, so it fits a scheduler's job, and the pairs of all rounds are judged together.
 */
public record Rounds(MetricKey key, Criteria criteria) {
  public static final int MOST = 4;

  /** The rounds that a question gets at least, if its first answer is doubted. */
  private static final int WHEN_DOUBTED = 3;

  /**
   * The share of a comparison's false-alarm rate that one round, or one look at all so far, may
   * spend.
   */
  public static double rate(double ofComparison) {
    return ofComparison / (2 * MOST - 1);
  }

  /** The last round, with the verdict of all of them on the one timing. */
  public Measurement settle(Question question, Supplier<Measurement> round) {
    Measurement all = round.get();
    int fewest = question.attempt() == 0 ? 1 : WHEN_DOUBTED;
    for (int taken = 1; taken < MOST; taken++) {
      Optional<MetricResult> timing = timingOf(all);
      if (timing.isEmpty() || (taken >= fewest && timing.get().verdict() != Verdict.INCONCLUSIVE)) {
        break;
      }
      all = pooled(timing.get(), round.get());
    }
    return all;
  }

  private Optional<MetricResult> timingOf(Measurement measurement) {
    return measurement.metrics().stream()
        .filter(
            metric ->
                metric.key().equals(key)
                    && metric.kind() == Kind.TIMED
                    && metric.samples().size() == metric.baselineSamples().size())
        .findFirst();
  }

  private Measurement pooled(MetricResult earlier, Measurement latest) {
    Measured measured = latest.measured();
    MetricResult last = timingOf(latest).orElse(null);
    Metric metric =
        measured.metrics().stream().filter(one -> one.key().equals(key)).findFirst().orElse(null);
    if (last == null || metric == null) {
      return latest;
    }
    Measured before =
        only(
            metric,
            earlier.baselineSamples(),
            last.baselineSamples(),
            last.baselineRanks(),
            measured);
    Measured now = only(metric, earlier.samples(), last.samples(), last.ranks(), measured);
    Baseline other =
        Baseline.NONE.beside(
            new Baseline.OtherSide(
                last.against().orElseThrow(), Judge.asBaseline(before, criteria), Map.of()));
    MetricResult together = Judge.judge(now, other, criteria).get(0);
    return latest.judgedAs(
        latest.metrics().stream().map(one -> one.key().equals(key) ? together : one).toList());
  }

  private static Measured only(
      Metric metric, Doubles first, Doubles second, @Nullable RankSpread ranks, Measured like) {
    Doubles samples = Doubles.of(DoubleStream.concat(first.stream(), second.stream()));
    return new Measured(
        samples.size(),
        List.of(
            new Metric(
                metric.key(),
                metric.measure(),
                metric.source(),
                samples,
                metric.resolution(),
                metric.overRanks(),
                ranks)),
        like.completeSources(),
        like.runTimes());
  }
}
