package dev.ranksum.explain;

import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A case's verdict in words.
 *
 * @param metrics causes before what only follows from them
 */
public record Explanation(
    Verdict verdict, String message, List<Finding> findings, List<MetricResult> metrics) {
  /**
   * The testbeds that a case has timings for, where its own is not among them. When CI gets another
   * kind of runner, its timings lose their gate, and that must be said.
   */
  public record OtherTestbeds(String own, List<String> others) {}

  public static Explanation of(
      Verdict verdict, List<MetricResult> judged, Optional<OtherTestbeds> testbeds) {
    Attribution attribution = new Attribution(judged);
    List<MetricResult> metrics =
        judged.stream()
            .sorted(
                Comparator.comparing((MetricResult result) -> !result.gated())
                    .thenComparing(MetricResult::verdict)
                    .thenComparingInt(attribution::depth))
            .toList();
    List<Finding> findings = Findings.of(metrics, attribution);
    String message =
        verdict == Verdict.NEW || verdict == Verdict.PASSED
            ? tally(metrics, testbeds)
            : worst(findings);
    return new Explanation(verdict, message, findings, metrics);
  }

  private static String tally(List<MetricResult> metrics, Optional<OtherTestbeds> testbeds) {
    long gated = metrics.stream().filter(MetricResult::gated).count();
    long fresh =
        metrics.stream()
            .filter(metric -> metric.gated() && metric.verdict() == Verdict.NEW)
            .count();
    String unapproved =
        " with no baseline yet"
            + testbeds
                .map(
                    known ->
                        " on the testbed "
                            + known.own()
                            + " (there is one for "
                            + Words.some(known.others(), 3)
                            + ")")
                .orElse("");
    if (gated == 0) {
      return "it ran, but none of its metrics is gated";
    }
    return fresh == gated
        ? Words.count(fresh, "metric") + unapproved
        : Words.count(gated - fresh, "metric")
            + " within tolerance"
            + (fresh == 0 ? "" : ", " + fresh + unapproved);
  }

  private static String worst(List<Finding> findings) {
    Finding first = findings.get(0);
    long others =
        findings.stream().filter(finding -> finding.verdict() == first.verdict()).count() - 1;
    return first.text() + (others > 0 ? "; and " + others + " more" : "");
  }

  public CaseResult toResult(
      String id, int repetitions, Execution execution, List<BaselineFile> baselines) {
    return new CaseResult(
        id, verdict, repetitions, message, findings, metrics, execution, baselines);
  }
}
