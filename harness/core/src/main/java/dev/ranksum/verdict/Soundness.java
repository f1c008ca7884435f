package dev.ranksum.verdict;

import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.verdict.rule.Variation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the gated answers that no baseline could hold: those that vary beyond their band, and
 * fields without a finite cell.
 */
record Soundness(Measured measured, Criteria criteria) {
  public List<MetricResult> check(List<MetricResult> results) {
    Map<MetricKey, Metric> metrics = measured.byKey();
    return Importance.mostFirst(
        results.stream()
            .map(
                result -> {
                  Metric metric = metrics.get(result.key());
                  return metric == null
                          || !result.gatedByScenario()
                          || metric.measure().kind() != Kind.RESULT
                      ? result
                      : check(result, metric);
                }));
  }

  private MetricResult check(MetricResult result, Metric metric) {
    if (!metric.measure().is(Measure.Trait.MAY_BE_NAN)
        && metric.fields().stream()
            .map(Field::summary)
            .anyMatch(cells -> cells.finite() == 0 && cells.notFinite() > 0)) {
      return unsound(result, new Reason.AllNan(result.key().region()));
    }
    // Where every repetition is within the band of the baseline, no more is asked of them.
    if (result.verdict() == Verdict.PASSED
        && !result.reasons().contains(new Reason.RanksNotKept())) {
      return result;
    }
    Policy policy = new Policy(criteria, result, metric.definition());
    Optional<Reason.Unrepeatable> varies = beyondBand(metric, policy);
    if (varies.isEmpty()) {
      return result;
    }
    MetricResult red = unsound(result, varies.get());
    return policy
        .unnamedRule(other -> !other.gatesIf(true) || beyondBand(metric, other).isEmpty())
        .filter(hint -> !red.reasons().contains(hint))
        .map(red::also)
        .orElse(red);
  }

  private static Optional<Reason.Unrepeatable> beyondBand(Metric metric, Policy policy) {
    return Variation.of(metric, policy.band(), policy.fieldTest())
        .filter(Reason.Unrepeatable::beyondBand);
  }

  private static MetricResult unsound(MetricResult result, Reason why) {
    MetricResult told = result.reasons().contains(why) ? result : result.also(why);
    return told.as(result.verdict().isRed() ? result.verdict() : Verdict.CHANGED)
        .with(result.checked().asUnsound());
  }
}
