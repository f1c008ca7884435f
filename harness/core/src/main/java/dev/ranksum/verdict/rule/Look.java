package dev.ranksum.verdict.rule;

import dev.ranksum.model.sample.Disturbance;
import java.util.Optional;

/**
 * One look at the samples so far.
 *
 * @param falseAlarmRate the chance of a false alarm that it may take
 * @param canGoOn whether more repetitions may follow
 * @param busy why the machine could not be trusted; empty if it was quiet
 */
public record Look(double falseAlarmRate, boolean canGoOn, Optional<Disturbance> busy) {
  /** The only look, on a quiet machine. */
  public static Look only(double falseAlarmRate) {
    return new Look(falseAlarmRate, false, Optional.empty());
  }

  /** For each of so many tests that share this look. */
  public Look dividedAmong(long tests) {
    return new Look(falseAlarmRate / Math.max(1, tests), canGoOn, busy);
  }
}
