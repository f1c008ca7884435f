package dev.ranksum.run.shard;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.Problem;

/**
 * A rule that matches no metric, as the sentence that shards pass on. A band that is idle loosens
 * nothing, and is a warning. A check that is idle keeps the run from passing.
 */
public final class IdleRule {
  /** What the sentence about a check says. */
  public static final String HOLDS_NOTHING = "holds nothing";

  private IdleRule() {}

  public static Problem of(String sentence) {
    return new Problem(
        sentence.contains(HOLDS_NOTHING) ? ExitCode.FAIL_ON : ExitCode.OK, "rules", sentence);
  }
}
