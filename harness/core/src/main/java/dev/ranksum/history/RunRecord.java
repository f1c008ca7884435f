package dev.ranksum.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the history keeps of one run. */
record RunRecord(
    int schemaVersion, String id, String started, @Nullable String commit, List<OfCase> cases) {
  static final int SCHEMA_VERSION = 1;
  private static final int MOST_METRICS = 200;

  /**
   * One case.
   *
   * @param approvals those of the baselines that it was judged against
   * @param values by {@link MetricKey#name}
   */
  record OfCase(
      String id, @Nullable String testbed, List<Approved> approvals, Map<String, Double> values) {
    OfCase {
      values = new TreeMap<>(values);
    }
  }

  /** The run that a baseline file was approved from, and why. */
  record Approved(boolean portable, String run, String reason) {}

  static RunRecord of(RunResult run) {
    return new RunRecord(
        SCHEMA_VERSION,
        run.id(),
        run.started(),
        run.commit(),
        run.cases().stream()
            .filter(result -> !result.metrics().isEmpty())
            .map(RunRecord::of)
            .toList());
  }

  /** The metrics of a case that have a history. */
  static Stream<MetricResult> kept(CaseResult result) {
    return result.metrics().stream()
        .filter(
            metric ->
                metric.current() != null
                    && !metric.isBesideOtherCases()
                    && (metric.gatedByScenario() || metric.key().equals(MetricKey.TOTAL_TIME)))
        .limit(MOST_METRICS);
  }

  private static OfCase of(CaseResult result) {
    List<Approved> approvals = new ArrayList<>();
    for (BaselineFile file : result.baselines()) {
      Approval approval = file.approved();
      if (approval != null) {
        approvals.add(
            new Approved(
                file.scope().isPortable(),
                approval.run(),
                requireNonNullElse(approval.reason(), "no reason given")));
      }
    }
    Map<String, Double> values = new HashMap<>();
    kept(result)
        .forEach(metric -> values.put(metric.key().name(), requireNonNull(metric.current())));
    return new OfCase(result.id(), result.execution().testbed(), approvals, values);
  }
}
