package dev.ranksum.verdict;

import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Limit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The verdicts of one case. They are made here from all its evidence, and nothing changes them
 * later.
 *
 * @param metrics most important first
 * @param excused the results that differ from another case's, and are not red for it
 */
public record Verdicts(List<MetricResult> metrics, List<MetricResult> excused) {
  /**
   * Holds each metric to its references, then to its limits, and then to the other cases.
   *
   * @param derived the evidence on the metrics that come from several cases
   * @param across what the other cases add to this one
   */
  public static Verdicts of(
      CaseId id, List<Limit> limits, CaseEvidence measured, CaseEvidence derived, Derived across) {
    Measured all = measured.first().sampled().own().and(derived.first().sampled().own());
    Criteria criteria = measured.first().criteria();
    List<MetricResult> referenced =
        Stream.concat(
                measured.verdicts(), derived.verdicts().map(metric -> withItsCause(metric, across)))
            .toList();
    List<MetricResult> limited =
        new LimitCheck(limits, all, criteria).check(new Soundness(all, criteria).check(referenced));
    AcrossCases others = new AcrossCases(id, all, criteria);
    return new Verdicts(others.check(limited, across.peers()), others.excused());
  }

  private static MetricResult withItsCause(MetricResult metric, Derived across) {
    return across.lawless().stream().anyMatch(lawless -> lawless.key().equals(metric.key()))
        ? metric.also(new Reason.NoLaw())
        : metric;
  }

  /**
   * The worst verdict of the gated metrics. A case is new only when none of them has a baseline.
   * One whose critical path has risen has not improved.
   */
  public static Verdict ofCase(List<MetricResult> metrics) {
    List<Verdict> gated =
        metrics.stream().filter(MetricResult::gated).map(MetricResult::verdict).toList();
    return gated.stream()
        .filter(verdict -> verdict != Verdict.NEW)
        .min(Comparator.naturalOrder())
        .map(worst -> worst == Verdict.MISSING ? Verdict.FAILED : worst)
        .map(
            worst ->
                worst == Verdict.IMPROVED && metrics.stream().anyMatch(MetricResult::isALongerPath)
                    ? Verdict.PASSED
                    : worst)
        .orElse(gated.isEmpty() ? Verdict.PASSED : Verdict.NEW);
  }
}
