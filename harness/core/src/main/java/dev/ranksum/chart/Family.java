package dev.ranksum.chart;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Metrics that can stand in one figure: one measure of one profile, region by region. A count is
 * there by its sum.
 *
 * @param moved whether a gated one has, in any of its reductions
 */
record Family(List<MetricResult> metrics, boolean moved) {
  private static final Set<String> NO_REGION =
      Set.of("size", "sizes", "phase", "call", Labels.PEER);

  /** The families of a case, in the order of their most important metrics. */
  static List<Family> of(CaseResult result) {
    Reductions reductions = new Reductions(result);
    Map<List<String>, List<MetricResult>> families = new LinkedHashMap<>();
    for (MetricResult metric : result.metrics()) {
      MetricKey key = metric.key();
      if (Collections.disjoint(key.labels().values().keySet(), NO_REGION)
          && !key.equals(MetricKey.TOTAL_TIME)
          && !metric.role().isInclusive()
          && !metric.counting().byFunction()
          && (metric.gated() || !key.region().startsWith("MPI_Init"))) {
        families
            .computeIfAbsent(
                List.of(metric.definition().source(), measureOf(key), metric.definition().unit()),
                unused -> new ArrayList<>())
            .add(metric);
      }
    }
    List<Family> all = new ArrayList<>();
    for (List<MetricResult> metrics : families.values()) {
      Map<MetricKey, MetricResult> regions = new LinkedHashMap<>();
      metrics.forEach(
          metric ->
              regions.putIfAbsent(metric.key().reducedBy(Reduce.SUM), reductions.sumOf(metric)));
      all.add(
          new Family(
              List.copyOf(regions.values()),
              metrics.stream().anyMatch(metric -> metric.gated() && metric.moved())));
    }
    return all;
  }

  MetricResult first() {
    return metrics.get(0);
  }

  String measure() {
    return measureOf(first().key());
  }

  /** The time beneath an MPI-IO call is not part of its own, and so counts beside it. */
  private static String measureOf(MetricKey key) {
    return key.measure().equals(Captions.POSIX_TIME) ? Measure.TIME.name() : key.measure();
  }

  String unit() {
    return first().definition().unit();
  }

  boolean isTime() {
    return measure().equals(Measure.TIME.name());
  }

  /** Whether the changes of its regions add up to that of the whole. */
  boolean addsUp() {
    return isTime() || first().role() == Role.CALLS || first().role() == Role.BYTES;
  }

  /** Where some have a baseline, a region that has none is new, and was zero. */
  boolean hasBaseline() {
    return metrics.stream().anyMatch(metric -> metric.baseline() != null);
  }

  /** Time is always worth a look, and anything else when it has moved. */
  boolean isWorthDrawing() {
    return isTime() || moved;
  }

  /** Why a rank's value need not agree with the table of metrics; empty if it must. */
  String aboutRanks() {
    return metrics.stream()
            .noneMatch(
                metric ->
                    metric.kind() == Kind.TIMED
                        && Math.max(metric.samples().size(), metric.baselineSamples().size()) > 1)
        ? ""
        : " A rank's value is its median over the launches. The table of metrics takes each launch's "
            + first().key().reduce()
            + " over the ranks first, so the two can differ in size and in direction.";
  }
}
