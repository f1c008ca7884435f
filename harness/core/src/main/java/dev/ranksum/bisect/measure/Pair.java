package dev.ranksum.bisect.measure;

import dev.ranksum.experiment.Measurement;
import dev.ranksum.explain.Explanation;
import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Remark;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.CaseVerdict;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Importance;
import dev.ranksum.verdict.check.LimitCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Two revisions of a case that were launched in turns, and judged with no stored baseline: what was
 * approved in between must not excuse a step.
 *
 * @param remarks how the two recipes differ
 */
public record Pair(Case wanted, Measurement measurement, Criteria criteria, List<Remark> remarks) {
  Optional<MetricResult> find(MetricKey key) {
    return measurement.metrics().stream().filter(metric -> metric.key().equals(key)).findFirst();
  }

  Pair with(Measurement other) {
    return new Pair(wanted, other, criteria, remarks);
  }

  /** The metrics, where a limit counts only if the earlier revision met it. */
  public List<MetricResult> metrics() {
    return Importance.mostFirst(
        measurement.metrics().stream()
            .map(
                metric -> {
                  if (metric.kind() == Kind.TIMED
                      || !(metric.values() instanceof Values.Compared)) {
                    return metric;
                  }
                  MetricResult held = heldToLimits(metric);
                  return held.isPastApproval() && !missedLimitBefore(metric) ? held : metric;
                }));
  }

  MetricResult heldToLimits(MetricResult metric) {
    // Beside the sum of a count, its largest share is not held to the count's limit.
    List<MetricResult> kin = new ArrayList<>(List.of(metric));
    if (!wanted.limits().isEmpty() && metric.key().reduce() != Reduce.SUM) {
      find(metric.key().reducedBy(Reduce.SUM)).ifPresent(kin::add);
    }
    return new LimitCheck(wanted.limits(), measurement.measured(), criteria)
        .check(kin).stream()
            .filter(held -> held.key().equals(metric.key()) && held.current() != null)
            .findFirst()
            .orElse(metric);
  }

  boolean missedLimitBefore(MetricResult metric) {
    Values.Before before = metric.values().ifBefore().orElseThrow();
    Values.Now then =
        new Values.Now(
            before.value(),
            Doubles.of(before.value()),
            before.ranks(),
            before.breakdown(),
            before.field(),
            Optional.empty());
    return heldToLimits(metric.with(new Values.New(then))).isPastApproval();
  }

  /** One metric's change in a sentence, for which the others may tell where it arose. */
  String finding(MetricResult metric) {
    if (metric.verdict() == Verdict.PASSED || metric.verdict() == Verdict.NEW) {
      return Movement.subject(metric) + " " + Movement.of(metric);
    }
    List<MetricResult> alone =
        measurement.metrics().stream()
            .map(
                one ->
                    one.key().equals(metric.key())
                        ? gated(metric, Standard.Gated.YES)
                        : gated(one, Standard.Gated.NO))
            .toList();
    return Explanation.of(metric.verdict(), alone, List.of()).findings().get(0).text();
  }

  /** As a case of a report. */
  public CaseResult result(String description) {
    List<MetricResult> metrics = metrics();
    return Explanation.of(CaseVerdict.of(metrics), metrics, remarks)
        .toResult(
            wanted.id().toString(),
            measurement.measured().repetitions(),
            Execution.none(wanted.file(), description),
            List.of());
  }

  private static MetricResult gated(MetricResult metric, Standard.Gated gated) {
    Standard own = metric.standard();
    return metric.with(
        new Standard(own.definition(), own.approveAs(), gated, own.band(), own.resolution()));
  }
}
