package dev.ranksum.bisect.outcome;

import dev.ranksum.bisect.search.Loss;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.vcs.GitLog;
import java.util.List;
import java.util.Optional;

/**
 * A loss that was found, with its commits and its evidence.
 *
 * @param evidence the comparison that confirmed it, with all its metrics
 */
public record Culprit(
    Loss step,
    List<GitLog.Commit> suspects,
    Optional<GitLog.Commit> merge,
    CaseResult evidence,
    List<Submodule> submodules) {
  /**
   * A submodule that the commit moved.
   *
   * @param steps those among its own commits; none if it is not the cause, or cannot be searched
   */
  public record Submodule(GitLog.Bump bump, List<Culprit> steps) {}
}
