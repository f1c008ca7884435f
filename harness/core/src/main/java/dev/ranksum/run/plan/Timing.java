package dev.ranksum.run.plan;

import org.jspecify.annotations.Nullable;

/**
 * How a run judges timings.
 *
 * @param against a git revision or a folder to run beside this one
 * @param confirm whether a suspected slowdown is settled by an interleaved run
 * @param falseAlarmRate overrides the rate that the scenarios set
 */
public record Timing(@Nullable String against, boolean confirm, @Nullable Double falseAlarmRate) {
  public static final Timing USUAL = new Timing(null, true, null);
}
