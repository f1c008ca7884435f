package dev.ranksum.bisect.outcome;

import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Trail;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.vcs.GitLog;
import java.util.List;
import java.util.Optional;

/**
 * The result of searching one case.
 *
 * @param metric empty if nothing was worse at the bad end
 * @param uncommitted the work tree's changes, where the bad end is its commit
 * @param lossInWorkTree present if those changes were shown to cause a loss
 * @param borrowed what the commits took from the work tree
 */
public record SearchResult(
    String caseId,
    Optional<MetricKey> metric,
    GitLog.Commit good,
    GitLog.Commit bad,
    Trail trail,
    List<Culprit> steps,
    List<String> uncommitted,
    Optional<Reading> lossInWorkTree,
    List<String> borrowed) {
  public BisectOutcome outcome() {
    if (!steps.isEmpty()) {
      return trail.firstBad().isPresent() ? BisectOutcome.FOUND : BisectOutcome.RANGE;
    }
    if (lossInWorkTree.isPresent()) {
      return BisectOutcome.UNCOMMITTED;
    }
    boolean cleared = trail.ends().map(Reading::isNoWorse).orElse(trail.unusable().isEmpty());
    return cleared ? BisectOutcome.NO_DIFFERENCE : BisectOutcome.UNDECIDED;
  }
}
