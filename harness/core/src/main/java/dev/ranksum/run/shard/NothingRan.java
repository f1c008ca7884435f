package dev.ranksum.run.shard;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.Shard;

/** The problem of a run, or of one of its shards, that has judged no case. */
public final class NothingRan {
  public static final String ALL_SKIPPED = "every case was skipped.";

  private NothingRan() {}

  public static Problem because(String why) {
    return new Problem(ExitCode.FAILED, "run", "nothing ran: " + why);
  }

  public static Problem in(Shard shard) {
    return new Problem(
        ExitCode.FAILED,
        "shard " + shard,
        "nothing ran in shard "
            + shard
            + ": every case was skipped, and its machine lacks the tools for those of the other shards too.");
  }
}
