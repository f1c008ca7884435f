package dev.ranksum.model.spec;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.text.Glob;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a scenario's {@code tolerances}. A setting that the rule leaves open is null.
 *
 * @param place where it is written, as file and line
 */
public record Tolerance(
    String place,
    Selector selector,
    @Nullable Double band,
    @Nullable Amount absolute,
    @Nullable Boolean gate,
    boolean sameAcrossRanks) {
  /** An amount in a base unit; an empty unit fits every metric. */
  public record Amount(double value, String unit) {
    public boolean fits(String metricUnit) {
      return unit.isEmpty() || unit.equals(metricUnit);
    }
  }

  /** Which metrics a rule is about. */
  public record Selector(
      @Nullable Glob caseId,
      @Nullable Glob region,
      @Nullable Glob measure,
      @Nullable Kind kind,
      Map<String, LabelCondition> where) {
    public boolean matches(String id, MetricKey key, Kind metricKind) {
      return (caseId == null || caseId.matches(id) || caseId.matches(CaseId.scenarioOf(id)))
          && (region == null || region.matches(key.region()))
          && (measure == null || measure.matches(key.measure()))
          && (kind == null || kind == metricKind)
          && where.entrySet().stream()
              .allMatch(
                  label -> label.getValue().matches(key.labels().values().get(label.getKey())));
    }

    public boolean namesMeasure() {
      return measure != null && !measure.matchesEverything();
    }
  }
}
