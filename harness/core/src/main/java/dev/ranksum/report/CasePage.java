package dev.ranksum.report;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.Band;
import dev.ranksum.model.BaselineFile;
import dev.ranksum.model.CaseResult;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.MetricResult;
import dev.ranksum.model.Movement;
import dev.ranksum.model.RunResult;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Shell;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a case's page shows. */
record CasePage(RunResult run, CaseResult result) {
  /** Metrics come most important first, and the rest is in {@code results.json}. */
  private static final int MOST_ROWS = 1000;

  record Row(
      MetricResult metric,
      String before,
      String after,
      String change,
      String band,
      @Nullable ChangeBar bar) {}

  /** One tool, as the baseline and this run have it. */
  record Tool(String name, String before, String now) {
    public boolean differs() {
      return !before.isEmpty() && !before.equals(now);
    }
  }

  public List<Row> rows() {
    return result.metrics().stream()
        .limit(MOST_ROWS)
        .map(
            metric ->
                new Row(
                    metric,
                    Movement.before(metric),
                    Movement.after(metric),
                    Movement.change(metric),
                    band(metric),
                    ChangeBar.of(metric)))
        .toList();
  }

  public int omitted() {
    return Math.max(0, result.metrics().size() - MOST_ROWS);
  }

  public List<BaselineFile> baselines() {
    return result.baselines().stream().filter(file -> file.approved() != null).toList();
  }

  public List<Tool> tools() {
    Map<String, String> before = new HashMap<>();
    baselines().forEach(file -> before.putAll(requireNonNull(file.approved()).tools()));
    return result.execution().tools().entrySet().stream()
        .map(
            tool ->
                new Tool(tool.getKey(), before.getOrDefault(tool.getKey(), ""), tool.getValue()))
        .toList();
  }

  public String again() {
    return run.origin() == RunResult.Origin.RUN
        ? ("ranksum run --filter " + Shell.quote(result.id()) + " " + Shell.join(run.options()))
            .strip()
        : "";
  }

  private static String band(MetricResult metric) {
    Band band = metric.band();
    String relative =
        band.relative() <= Defaults.RESULT_BAND ? "" : Numbers.percent(band.relative()) + " %";
    String absolute =
        band.absolute() == 0 ? "" : Numbers.quantity(band.absolute(), metric.definition().unit());
    return relative.isEmpty() && absolute.isEmpty()
        ? "exact"
        : relative + (relative.isEmpty() || absolute.isEmpty() ? "" : " or ") + absolute;
  }
}
