package dev.ranksum.verdict;

import dev.ranksum.model.Finding;
import dev.ranksum.model.Kind;
import dev.ranksum.model.MetricKey;
import dev.ranksum.model.MetricResult;
import dev.ranksum.model.Movement;
import dev.ranksum.model.Reduce;
import dev.ranksum.model.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Says in words what moved. */
final class Findings {
  private static final int MOST = 20;

  private Findings() {}

  static List<Finding> of(List<MetricResult> results) {
    Set<MetricKey> told = new HashSet<>();
    List<Finding> findings = new ArrayList<>();
    for (MetricResult result : results) {
      boolean moved =
          result.gated() && result.verdict() != Verdict.PASSED && result.verdict() != Verdict.NEW;
      // A count's sum and its largest share are one finding.
      if (moved && findings.size() < MOST && told.add(result.key().reducedBy(Reduce.SUM))) {
        findings.add(new Finding(result.verdict(), sentence(result)));
      }
    }
    return findings;
  }

  private static String sentence(MetricResult result) {
    Double before = result.baseline();
    Double now = result.current();
    if (now == null) {
      return result.key() + " is in the baseline, but was not measured";
    }
    if (before == null
        || result.dependsOnRanks()
        || result.verdict() == Verdict.MISSING
        || (before.equals(now) && result.note() != null)) {
      return result.key() + ": " + result.note();
    }
    boolean largestShare =
        result.key().reduce() == Reduce.MAX
            && result.definition().kind() == Kind.EXACT
            && !result.definition().unit().equals("s");
    return result.key()
        + (largestShare ? " on the busiest rank " : " ")
        + Movement.of(result)
        + RankChange.describe(result)
        + (result.note() == null ? "" : "; " + result.note());
  }
}
