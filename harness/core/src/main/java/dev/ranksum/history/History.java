package dev.ranksum.history;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Trend;
import dev.ranksum.stats.ChangePoints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What earlier runs measured of one run's metrics. */
public final class History {
  public static final History NONE = new History(List.of());

  private record Stamp(String id, String name, String started) {}

  /** A case's values, by the position of their run. */
  private static final class Past {
    final @Nullable String testbed;
    final Map<String, double[]> values = new HashMap<>();
    final BitSet onThisTestbed = new BitSet();
    final Map<RunRecord.Approved, Integer> firstSeen = new HashMap<>();

    Past(CaseResult result) {
      testbed = result.execution().testbed();
      RunRecord.kept(result).forEach(metric -> values.put(metric.key().name(), new double[0]));
    }
  }

  private final List<Stamp> runs = new ArrayList<>();
  private final Map<String, Past> cases = new HashMap<>();

  /** Today's id for each former one. */
  private final Map<String, String> renamed = new HashMap<>();

  History(RunResult run) {
    this(run.cases());
  }

  private History(List<CaseResult> results) {
    results.forEach(result -> cases.put(result.id(), new Past(result)));
    results.forEach(
        result -> result.formerIds().forEach(former -> renamed.put(former, result.id())));
  }

  void add(RunRecord run) {
    int position = runs.size();
    String commit = run.commit();
    String name =
        commit == null
            ? run.started().replaceFirst("^\\d+-(.{5})T(.{5}).*", "$1 $2")
            : commit.replaceFirst("^(.{7})\\w*", "$1").replace("-dirty", "+");
    runs.add(new Stamp(run.id(), name, run.started()));
    Set<String> ids = run.cases().stream().map(RunRecord.OfCase::id).collect(toSet());
    for (RunRecord.OfCase recorded : run.cases()) {
      String today = renamed.get(recorded.id());
      // In a run that had both names, they were two scenarios.
      Past past = cases.get(today == null || ids.contains(today) ? recorded.id() : today);
      if (past == null) {
        continue;
      }
      past.onThisTestbed.set(position, Objects.equals(past.testbed, recorded.testbed()));
      recorded.approvals().stream()
          .filter(approval -> approval.portable() || past.onThisTestbed.get(position))
          .forEach(approval -> past.firstSeen.putIfAbsent(approval, position));
      recorded
          .values()
          .forEach(
              (metric, value) ->
                  past.values.computeIfPresent(
                      metric, (unused, known) -> with(known, position, value)));
    }
  }

  /**
   * Empty for a metric with fewer than two runs. What is not portable is only taken from the same
   * testbed.
   */
  public Optional<Trend> of(CaseResult result, MetricResult metric) {
    Past past = cases.get(result.id());
    double[] values = past == null ? null : past.values.get(metric.key().name());
    if (past == null || values == null) {
      return Optional.empty();
    }
    boolean portable = metric.definition().portable();
    Map<Integer, String> approvals = approvals(past, portable);
    List<Trend.Point> points =
        IntStream.range(0, values.length)
            .filter(
                run -> Double.isFinite(values[run]) && (portable || past.onThisTestbed.get(run)))
            .mapToObj(
                run ->
                    new Trend.Point(
                        runs.get(run).name(),
                        runs.get(run).started(),
                        values[run],
                        approvals.get(run)))
            .toList();
    return points.size() < 2
        ? Optional.empty()
        : Optional.of(new Trend(points, changePoints(points, metric)));
  }

  private static List<Integer> changePoints(List<Trend.Point> points, MetricResult metric) {
    double[] values = points.stream().mapToDouble(Trend.Point::value).toArray();
    return metric.kind() == Kind.TIMED
        ? ChangePoints.inNoise(values, metric.band()::around)
        : ChangePoints.inExact(values, metric.band()::around);
  }

  /**
   * An approval stands at the run that was approved, or where that has no record, at the first run
   * that was judged against it.
   */
  private Map<Integer, String> approvals(Past past, boolean portable) {
    Map<Integer, String> reasons = new HashMap<>();
    past.firstSeen.forEach(
        (approval, seen) -> {
          int position =
              IntStream.range(0, seen)
                  .filter(run -> runs.get(run).id().equals(approval.run()))
                  .findFirst()
                  .orElse(seen);
          if (approval.portable() == portable && seen > 0) {
            reasons.put(position, approval.reason());
          }
        });
    return reasons;
  }

  private static double[] with(double[] known, int position, double value) {
    double[] longer = Arrays.copyOf(known, position + 1);
    Arrays.fill(longer, known.length, position, Double.NaN);
    longer[position] = value;
    return longer;
  }
}
