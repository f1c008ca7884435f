package dev.ranksum.verdict;

import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.verdict.rule.Look;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one case is held to, at one look.
 *
 * @param gatedKinds the kinds of metric that count in this run
 */
public record Criteria(
    String caseId,
    List<Tolerance> tolerances,
    Set<Kind> gatedKinds,
    FieldComparer fields,
    Look look) {
  /** With the case's share of the run's false-alarm rate. */
  public Criteria(
      String caseId,
      List<Tolerance> tolerances,
      Set<Kind> gatedKinds,
      FieldComparer fields,
      double falseAlarmRate) {
    this(caseId, tolerances, gatedKinds, fields, Look.only(falseAlarmRate));
  }

  /** The criteria for a look that may spend a share of the false-alarm rate. */
  public Criteria atLook(double share, boolean canGoOn, Optional<Disturbance> busy) {
    return new Criteria(
        caseId,
        tolerances,
        gatedKinds,
        fields,
        new Look(look.falseAlarmRate() * share, canGoOn, busy));
  }

  /** Whether a tolerance names a metric, and says that it is not gated. */
  public boolean waives(MetricResult metric) {
    return tolerances.stream()
        .anyMatch(
            rule ->
                Boolean.FALSE.equals(rule.gate())
                    && rule.selector().namesMetrics()
                    && Policy.applies(rule, caseId, metric.key(), metric.definition()));
  }

  /** The same for a question about one kind of metric. */
  public Criteria only(Kind kind) {
    return new Criteria(caseId, tolerances, Set.of(kind), fields, look);
  }

  /** The same as on a machine that another look found quiet or busy. */
  public Criteria underLoadOf(Criteria other) {
    return atLook(1, false, other.look.busy());
  }
}
