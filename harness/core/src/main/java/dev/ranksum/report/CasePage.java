package dev.ranksum.report;

import static java.util.function.Predicate.not;

import dev.ranksum.chart.Charts;
import dev.ranksum.chart.MovedRank;
import dev.ranksum.chart.Reductions;
import dev.ranksum.chart.TrendChart;
import dev.ranksum.chart.code.DefectSource;
import dev.ranksum.chart.code.FlameGraph;
import dev.ranksum.chart.code.HeapFigures;
import dev.ranksum.chart.code.MetricByFunction;
import dev.ranksum.chart.code.TimeTree;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.field.FieldFigures;
import dev.ranksum.chart.path.PathFigures;
import dev.ranksum.explain.review.GateStory;
import dev.ranksum.history.History;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Trend;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.report.part.Few;
import dev.ranksum.report.part.KeptFile;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a case's page shows. */
final class CasePage {
  /** Metrics come most important first, and what does not fit is in {@code results.json}. */
  private static final long BYTES_OF_ROWS = 1_200_000;

  private static final int MOST_FINDINGS = 5;
  private static final int MOST_LEADING_ROWS = 10;
  private static final int MOST_TRENDS = 6;
  private static final int MOST_CALLS = 3;
  private static final int MOST_DEFECTS = 30;
  private static final int MOST_FILES = 24;

  private final RunResult run;
  private final CaseResult result;
  private final Charts charts;
  private final MetricChoices choices;
  private final Reductions reductions;
  private final List<MetricRow> rows = new ArrayList<>();
  private final Map<MetricResult, Trend> trends = new LinkedHashMap<>();
  private final int leading;
  private int omitted;
  private boolean approvesOmitted;

  CasePage(RunResult run, CaseResult result, Charts charts, History history) {
    this.run = run;
    this.result = result;
    this.charts = charts;
    long bytes = 0;
    choices = new MetricChoices(run, result);
    reductions = new Reductions(result);
    for (MetricResult metric : result.metrics().stream().filter(not(reductions::isEcho)).toList()) {
      Choice choice = choices.of(metric);
      if (bytes > BYTES_OF_ROWS) {
        omitted++;
        approvesOmitted |= choice != null && choice.ticked();
        continue;
      }
      Optional<Trend> trend = history.of(result, metric);
      trend.ifPresent(found -> trends.put(metric, found));
      MetricRow row = new MetricRow(metric, choice, trend.map(TrendChart::spark).orElse(""));
      bytes += row.size();
      rows.add(row);
    }
    leading =
        (int)
            rows.stream()
                .map(MetricRow::metric)
                .takeWhile(metric -> metric.gated() && metric.moved())
                .limit(MOST_LEADING_ROWS)
                .count();
  }

  /** Empty if nothing is known. */
  public String since() {
    return GateStory.since(run.review(), result).orElse("");
  }

  public CaseResult result() {
    return result;
  }

  public Excerpt findings() {
    return Excerpt.of(result, MOST_FINDINGS);
  }

  /** The first few metrics that moved, which stand above the figures. */
  public List<MetricRow> leadingRows() {
    return rows.subList(0, leading);
  }

  /** How many more have moved, and head the other rows. */
  public long moreMoved() {
    return otherRows().stream()
        .map(MetricRow::metric)
        .filter(metric -> metric.gated() && metric.moved())
        .count();
  }

  public List<MetricRow> otherRows() {
    return rows.subList(leading, rows.size());
  }

  public int omitted() {
    return omitted;
  }

  public List<FieldFigures> fields() {
    return FieldFigures.of(result);
  }

  public Few<KeptFile> files() {
    return Few.of(KeptFile.of(result), MOST_FILES);
  }

  /** Null unless the case counts work. */
  public @Nullable MetricByFunction work() {
    return MetricByFunction.ofWork(result).orElse(null);
  }

  /** The timeline and the efficiency of a case that has several threads or ranks. */
  public List<Figure> criticalPath() {
    return PathFigures.of(result);
  }

  /** Null unless the case counts its heap. */
  public @Nullable HeapFigures heap() {
    return HeapFigures.of(result).orElse(null);
  }

  /** Null unless a profiler gave call paths. */
  public @Nullable FlameGraph timeTree() {
    return TimeTree.of(result).orElse(null);
  }

  public Few<DefectSource> defects() {
    return Few.of(DefectSource.of(result), MOST_DEFECTS);
  }

  /** The metrics that moved and know their call sites. */
  public Few<MetricByFunction> calls() {
    return Few.of(MetricByFunction.ofCalls(result), MOST_CALLS);
  }

  public List<Figure> figures() {
    return charts.of(result);
  }

  public List<MovedRank> slowestRanks() {
    return Charts.slowestRanks(result);
  }

  /** What is to be said of the values of those ranks; may be empty. */
  public String aboutRanks() {
    return Charts.aboutSlowestRanks(result);
  }

  public boolean hasHistory() {
    return !trends.isEmpty();
  }

  /** Those that have moved come first, and a flat line last. */
  public List<Figure> trends() {
    return trends.entrySet().stream()
        .sorted(
            Comparator.comparing(
                    (Map.Entry<MetricResult, Trend> trend) ->
                        trend.getValue().changePoints().isEmpty()
                            && trend.getValue().slope(trend.getKey()).isEmpty())
                .thenComparing(trend -> trend.getValue().values().allEqual()))
        .limit(MOST_TRENDS)
        .map(
            trend ->
                TrendChart.of(reductions.title(trend.getKey()), trend.getKey(), trend.getValue()))
        .toList();
  }

  public int moreTrends() {
    return Math.max(0, trends.size() - MOST_TRENDS);
  }

  /** Whether any metric has a box. There may be one where none comes ticked. */
  public boolean hasChoices() {
    return rows.stream().anyMatch(row -> row.choice() != null);
  }

  /** Null if no box comes ticked. */
  public @Nullable Proposal proposal() {
    return choices.proposal().orElse(null);
  }

  /** Whether that command also takes metrics for which the page has no room. */
  public boolean approvesOmitted() {
    return approvesOmitted;
  }

  /** The case, as a command names it. */
  public String subject() {
    return Shell.quote(Glob.literal(result.id()));
  }

  public RunResult run() {
    return run;
  }

  /** The revision that timings were judged against; empty for a stored baseline. */
  public String against() {
    return result.metrics().stream()
        .flatMap(metric -> metric.against().stream())
        .findFirst()
        .orElse("");
  }

  public List<BaselineFile> baselines() {
    return result.baselines().stream().filter(file -> file.approved() != null).toList();
  }

  public List<Environment.Tool> tools() {
    return Environment.of(result);
  }

  /** Those with which the log of a failed launch ends; may be empty. */
  public String stacks() {
    String output = result.execution().output();
    int heading = output.lastIndexOf(LaunchFailure.STACKS);
    return heading < 0 || result.verdict() != Verdict.FAILED
        ? ""
        : output
            .substring(heading)
            .lines()
            .skip(1)
            .takeWhile(line -> !line.startsWith("--- "))
            .collect(Collectors.joining("\n"));
  }

  public String again() {
    return RunAgain.commandFor(run, result);
  }
}
