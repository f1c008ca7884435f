package dev.ranksum.launch;

import java.time.Duration;

/**
 * What holds for a step wherever it runs. {@code Supervisor} enforces it on this machine, and
 * {@code step.sh} where there is no Java. The script starts some twenty processes for each step,
 * which is too slow to use it here as well.
 */
public final class StepRules {
  /** What a launcher gets, after TERM, to end its ranks and remove its files. */
  public static final Duration GRACE = Duration.ofSeconds(3);

  /** The variable that marks the processes of a step, so that all of them can be ended. */
  public static final String TOKEN = "RANKSUM_TOKEN";

  private StepRules() {}
}
