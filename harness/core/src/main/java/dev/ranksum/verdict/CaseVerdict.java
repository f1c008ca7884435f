package dev.ranksum.verdict;

import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import java.util.Comparator;
import java.util.List;

/** What a case's metrics add up to. */
public final class CaseVerdict {
  private CaseVerdict() {}

  /**
   * The worst verdict of the gated metrics. A case is new only when none of them has a baseline.
   */
  public static Verdict of(List<MetricResult> metrics) {
    List<Verdict> gated =
        metrics.stream().filter(MetricResult::gated).map(MetricResult::verdict).toList();
    return gated.stream()
        .filter(verdict -> verdict != Verdict.NEW)
        .min(Comparator.naturalOrder())
        .map(worst -> worst == Verdict.MISSING ? Verdict.FAILED : worst)
        .orElse(gated.isEmpty() ? Verdict.PASSED : Verdict.NEW);
  }
}
