package dev.ranksum.report;

import dev.ranksum.model.CaseResult;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Finding;
import dev.ranksum.model.MetricResult;
import dev.ranksum.model.RunResult;
import dev.ranksum.model.Verdict;
import dev.ranksum.text.Numbers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code index.html} shows. */
record OverviewPage(Summary summary) {
  private static final int MOST_NOTABLE = 20;
  private static final int MOST_FINDINGS = 4;

  record Row(CaseResult result, String link, long gated, String time, List<Finding> findings) {}

  public RunResult run() {
    return summary.run();
  }

  public String tone() {
    if (run().exitCode() != ExitCode.OK) {
      return "regressed";
    }
    return summary.verdicts().containsKey(Verdict.INCONCLUSIVE)
            || run().metrics().noneMatch(MetricResult::judged)
        ? "inconclusive"
        : "passed";
  }

  public List<Row> rows() {
    return run().worstFirst().stream().map(OverviewPage::row).toList();
  }

  public List<Row> notable() {
    return run().worstFirst().stream()
        .filter(result -> result.verdict().isRed() || !result.findings().isEmpty())
        .limit(MOST_NOTABLE)
        .map(OverviewPage::row)
        .toList();
  }

  public String approve() {
    return summary.approveCommand();
  }

  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("started", run().started());
    facts.put("took", Numbers.quantity(run().seconds(), "s"));
    Optional.ofNullable(run().commit()).ifPresent(commit -> facts.put("commit", commit));
    Optional.ofNullable(run().testbed()).ifPresent(testbed -> facts.put("testbed", testbed));
    facts.putAll(run().tools());
    return facts;
  }

  private static Row row(CaseResult result) {
    return new Row(
        result,
        HtmlReport.link(result),
        result.metrics().stream().filter(MetricResult::judged).count(),
        Numbers.quantity(result.execution().seconds(), "s"),
        result.findings().isEmpty()
            ? List.of(new Finding(result.verdict(), result.message()))
            : result.findings().stream().limit(MOST_FINDINGS).toList());
  }
}
