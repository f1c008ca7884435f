package dev.ranksum.report;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.chart.Charts;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.history.History;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code index.html} shows. */
record OverviewPage(Summary summary, Charts charts, History history) {
  private static final int MOST_NOTABLE = 12;
  private static final int MOST_FINDINGS = 4;
  private static final int LONGEST_MESSAGE = 240;

  /** A case in the table. */
  record Row(CaseResult result, @Nullable Choice choice) {
    public String link() {
      return HtmlReport.link(result);
    }

    public int severity() {
      return List.of(Verdict.values()).indexOf(result.verdict());
    }

    public String message() {
      return Words.shortened(result.message(), LONGEST_MESSAGE);
    }

    public long gated() {
      return result.metrics().stream().filter(MetricResult::judged).count();
    }

    public String time() {
      return Numbers.quantity(result.execution().seconds(), "s");
    }
  }

  /** A case that needs a look. The worst also shows its first figure. */
  record Card(
      CaseResult result, String link, List<Finding> findings, int more, @Nullable Figure figure) {}

  /** A timing that no run flagged, and that is beyond its band over many. */
  record Creep(String id, String link, String text) {}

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
    Set<String> suggested = summary.approvable().stream().map(CaseResult::id).collect(toSet());
    return run().worstFirst().stream()
        .map(result -> new Row(result, Choice.of(run(), result, suggested.contains(result.id()))))
        .toList();
  }

  public List<Card> cards() {
    List<Card> cards = new ArrayList<>();
    for (CaseResult result : notable().limit(MOST_NOTABLE).toList()) {
      List<Finding> all =
          result.findings().isEmpty()
              ? List.of(new Finding(result.verdict(), result.message()))
              : result.findings();
      // Beside a regression, what could not be decided is only a distraction.
      List<Finding> shown =
          all.stream()
              .filter(finding -> finding.verdict().isRed() || !result.verdict().isRed())
              .limit(MOST_FINDINGS)
              .toList();
      Figure figure =
          cards.stream().allMatch(card -> card.figure() == null) && result.verdict().isRed()
              ? charts.of(result).stream().findFirst().orElse(null)
              : null;
      cards.add(
          new Card(result, HtmlReport.link(result), shown, all.size() - shown.size(), figure));
    }
    return cards;
  }

  public long moreCards() {
    return Math.max(0, notable().count() - MOST_NOTABLE);
  }

  public List<Creep> creeps() {
    return run().cases().stream()
        .flatMap(
            result ->
                result.metrics().stream()
                    .filter(
                        metric ->
                            metric.gated()
                                && !metric.red()
                                && metric.definition().kind() == Kind.TIMED)
                    .flatMap(
                        metric ->
                            history
                                .of(result, metric)
                                .filter(trend -> trend.hasCrept(metric))
                                .stream()
                                .map(
                                    trend ->
                                        new Creep(
                                            result.id(),
                                            HtmlReport.link(result),
                                            metric.key() + " " + trend.describe(metric))))
                    .limit(1))
        .limit(MOST_NOTABLE)
        .toList();
  }

  public String approve() {
    return summary.approveCommand();
  }

  public Map<Environment.Tool, Long> differences() {
    return Environment.differences(run());
  }

  public boolean hasBaselines() {
    return run().cases().stream()
        .flatMap(result -> result.baselines().stream())
        .anyMatch(file -> file.approved() != null);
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

  private Stream<CaseResult> notable() {
    return run().worstFirst().stream()
        .filter(result -> result.verdict().isRed() || !result.findings().isEmpty());
  }
}
