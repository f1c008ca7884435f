package dev.ranksum.launch;

import dev.ranksum.text.Resource;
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

  /** Within the case's folder. It is there once an instrument watches a rank. */
  public static final String WATCH = "ranksum-watch";

  /** A file in that folder, which asks the ranks to tell where they are. */
  public static final String LATE = "late";

  /** What they get for that, before TERM. */
  public static final Duration TELLING = Duration.ofSeconds(2);

  /** Defines the shell functions that keep these rules at a timeout. */
  public static final String TIMER =
      "ranksum_watch=%s ranksum_late=%s ranksum_telling=%d ranksum_grace=%d\n%s"
          .formatted(
              WATCH,
              LATE,
              TELLING.toSeconds(),
              GRACE.toSeconds(),
              Resource.text(StepRules.class, "timer.sh"));

  private StepRules() {}
}
