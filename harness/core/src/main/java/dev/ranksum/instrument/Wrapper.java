package dev.ranksum.instrument;

import java.util.Map;
import java.util.function.Predicate;

/**
 * One way in which an instrument is launched.
 *
 * @param title for messages, such as "the probe"
 * @param script a file of the instrument's build. It runs its arguments, and has its profile
 *     written to the folder {@code $RANKSUM_FOLDER}
 * @param variables what the script reads its settings from
 * @param followsUp whether one of the instrument's gated metrics calls for a further launch
 */
public record Wrapper(
    String title,
    Use use,
    String script,
    Map<String, String> variables,
    Predicate<Observation> followsUp) {
  /** When a wrapper is launched. */
  public enum Use {
    /** It is cheap enough to be part of every repetition. */
    EVERY_REPETITION(0),
    /** It has a launch of its own, whose time counts for nothing, and a second as a follow-up. */
    OWN_LAUNCH(2),
    /**
     * It is part of every repetition, unless it could disturb a timing that is gated. It then has a
     * launch of its own. A chain knows only those two uses.
     */
    UNLESS_TIMED(0),
    /** It is only launched as a follow-up, to find where the counts of the other launches arise. */
    TO_EXPLAIN(1),
    /**
     * It matches wildcards in an order of its own, if its instrument has found any that had a
     * choice. Only its answers count. A second launch tells whether they repeat.
     */
    IN_ANOTHER_ORDER(2);

    private final int mostLaunches;

    Use(int mostLaunches) {
      this.mostLaunches = mostLaunches;
    }

    /** Beside the repetitions. */
    public int mostLaunches() {
      return mostLaunches;
    }
  }

  public static Wrapper inEveryRepetition(
      String title, String script, Map<String, String> variables) {
    return new Wrapper(title, Use.EVERY_REPETITION, script, variables, unused -> false);
  }

  /** As it is launched in a case whose timings may be gated, or not. */
  public Wrapper inCase(boolean isTimed) {
    return use == Use.UNLESS_TIMED
        ? new Wrapper(
            title, isTimed ? Use.OWN_LAUNCH : Use.EVERY_REPETITION, script, variables, followsUp)
        : this;
  }
}
