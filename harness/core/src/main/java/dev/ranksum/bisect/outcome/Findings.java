package dev.ranksum.bisect.outcome;

import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Trail;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.vcs.GitLog;
import java.util.List;
import java.util.Optional;

/**
 * What came of following one lead.
 *
 * @param metric empty if nothing was worse at the bad end
 * @param uncommitted the work tree's changes, where the bad end is its commit
 * @param lossInWorkTree present if those changes were shown to cause a loss
 * @param borrowed what the commits took from the work tree
 */
public record Findings(
    String caseId,
    Optional<MetricKey> metric,
    GitLog.Commit good,
    GitLog.Commit bad,
    Trail trail,
    List<Blame> steps,
    List<String> uncommitted,
    Optional<Reading> lossInWorkTree,
    List<String> borrowed) {
  public Outcome outcome() {
    if (!steps.isEmpty()) {
      return trail.firstBad().isPresent() ? Outcome.FOUND : Outcome.RANGE;
    }
    if (lossInWorkTree.isPresent()) {
      return Outcome.UNCOMMITTED;
    }
    boolean cleared = trail.ends().map(Reading::isNoWorse).orElse(trail.unusable().isEmpty());
    return cleared ? Outcome.NO_DIFFERENCE : Outcome.UNDECIDED;
  }
}
