package dev.ranksum.verdict;

import dev.ranksum.explain.Attribution;
import dev.ranksum.explain.Findings;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.List;

/** What a case's metrics add up to. */
public record CaseVerdict(
    Verdict verdict, String message, List<Finding> findings, List<MetricResult> metrics) {
  /**
   * The worst verdict of the gated metrics. A case is new only when none of them has a baseline.
   */
  public static CaseVerdict of(List<MetricResult> judged) {
    Attribution attribution = new Attribution(judged);
    List<MetricResult> results =
        judged.stream()
            .sorted(
                Comparator.comparing((MetricResult result) -> !result.gated())
                    .thenComparing(MetricResult::verdict)
                    .thenComparingInt(attribution::depth))
            .toList();
    List<MetricResult> gated = results.stream().filter(MetricResult::gated).toList();
    if (gated.isEmpty()) {
      return new CaseVerdict(
          Verdict.PASSED, "it ran, but none of its metrics is gated", List.of(), results);
    }
    long unapproved = gated.stream().filter(result -> result.verdict() == Verdict.NEW).count();
    Verdict worst =
        gated.stream()
            .map(MetricResult::verdict)
            .filter(verdict -> verdict != Verdict.NEW)
            .min(Comparator.naturalOrder())
            .orElse(Verdict.NEW);
    List<Finding> findings = Findings.of(results, attribution);
    if (worst == Verdict.NEW) {
      return new CaseVerdict(
          worst, Words.count(unapproved, "metric") + " with no baseline yet", findings, results);
    }
    if (worst == Verdict.PASSED) {
      return new CaseVerdict(
          worst,
          Words.count(gated.size() - unapproved, "metric")
              + " within tolerance"
              + (unapproved == 0 ? "" : ", " + unapproved + " with no baseline yet"),
          findings,
          results);
    }
    long others = findings.stream().filter(finding -> finding.verdict() == worst).count() - 1;
    String message = findings.get(0).text() + (others > 0 ? "; and " + others + " more" : "");
    return new CaseVerdict(
        worst == Verdict.MISSING ? Verdict.FAILED : worst, message, findings, results);
  }

  public CaseResult toResult(
      String id, int repetitions, Execution execution, List<BaselineFile> baselines) {
    return new CaseResult(
        id, verdict, repetitions, message, findings, metrics, execution, baselines);
  }
}
