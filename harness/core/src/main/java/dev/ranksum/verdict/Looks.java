package dev.ranksum.verdict;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.Drift;
import java.util.List;

/**
 * When a case's timings are looked at, and how much of its false-alarm rate each look may spend.
 * Early looks get little, so that the last has nearly the power of a single one.
 */
public record Looks(int min, int max) {

  private static final int STEEPNESS = 5;
  private static final int SHORTEST_STEP = 5;

  /** The standard error that a new baseline may have, as a share of its band. */
  private static final double PRECISION = 0.25;

  /** A timing with no baseline will become one, so it is repeated until its level is well known. */
  public static boolean wantsMore(MetricResult metric) {
    if (!metric.gated()
        || metric.definition().kind() != Kind.TIMED
        || metric.verdict() != Verdict.NEW) {
      return metric.gated()
          && metric.verdict() == Verdict.INCONCLUSIVE
          && !metric.has(Reason::isFinal);
    }
    Doubles samples = metric.samples();
    return !metric.wasBusy()
        && Drift.spread(List.of(), samples.toArray()) / Math.sqrt(samples.size())
            > Math.max(
                PRECISION * metric.band().around(samples.median()), metric.standard().resolution());
  }

  /** The number of repetitions at the look after one at {@code repetitions}. */
  public int next(int repetitions) {
    return repetitions < min
        ? min
        : Math.min(max, repetitions + Math.max(SHORTEST_STEP, (max - min + 1) / 2));
  }

  /**
   * The share of the false-alarm rate for a look.
   *
   * @param previous the repetitions at the look before; 0 for the first
   * @param last whether no look will follow, so that this one gets all that is left
   */
  public double share(int previous, int repetitions, boolean last) {
    return (last ? 1 : spent(repetitions)) - spent(previous);
  }

  private double spent(int repetitions) {
    return Math.pow((double) repetitions / max, STEEPNESS);
  }
}
