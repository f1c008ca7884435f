package dev.ranksum.bisect.measure;

import dev.ranksum.bisect.search.Question;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;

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

  /** The last round, in which the one timing has the samples of all rounds. */
  public Evidence settle(Question question, Supplier<Evidence> round) {
    Evidence all = round.get();
    int fewest = question.attempt() == 0 ? 1 : WHEN_DOUBTED;
    for (int taken = 1; taken < MOST; taken++) {
      Optional<MetricResult> timing =
          all.verdicts().stream()
              .filter(
                  metric ->
                      metric.key().equals(key)
                          && metric.kind() == Kind.TIMED
                          && metric.values() instanceof Values.Compared)
              .findFirst();
      if (timing.isEmpty() || (taken >= fewest && timing.get().verdict() != Verdict.INCONCLUSIVE)) {
        break;
      }
      all = pooled(all.sampled(), round.get().sampled());
    }
    return all;
  }

  private Evidence pooled(Sampled earlier, Sampled latest) {
    return new Evidence(
        latest.with(
            pooled(earlier.own(), latest.own()),
            base -> pooled(earlier.base().orElseThrow().measured(), base)),
        Approved.NOTHING,
        criteria);
  }

  private Measured pooled(Measured earlier, Measured latest) {
    Doubles before =
        Optional.ofNullable(earlier.byKey().get(key)).map(Metric::samples).orElse(Doubles.NONE);
    return latest.with(
        latest.metrics().stream()
            .map(
                metric ->
                    metric.key().equals(key)
                        ? metric.with(
                            Doubles.of(
                                DoubleStream.concat(before.stream(), metric.samples().stream())))
                        : metric)
            .toList());
  }
}
