package dev.ranksum.profile.format;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;

/**
 * The measures that several formats report, and that are gated only when a tolerance names them.
 */
public final class Measures {
  public static final Measure CPU_TIME =
      Measure.cost("cpu_time", Unit.SECONDS).gated(Gate.WHEN_NAMED);
  public static final Measure PEAK_MEMORY = Measure.cost("peak_memory", "B").gated(Gate.WHEN_NAMED);

  /** For calls whose number depends on timing, or that are listed only if they took long enough. */
  public static final Measure UNSTEADY_CALLS = Measure.unsteadyCount("calls", "count");

  private Measures() {}
}
