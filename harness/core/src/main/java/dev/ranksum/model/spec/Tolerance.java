package dev.ranksum.model.spec;

import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.text.Glob;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a scenario's {@code tolerances}. A setting that the rule leaves open is null.
 *
 * @param place where it is written, as file and line
 * @param sameAcross the axes that a result must not depend on
 */
public record Tolerance(
    String place,
    Selector selector,
    @Nullable Double band,
    @Nullable Amount absolute,
    @Nullable Norm norm,
    @Nullable Boolean gate,
    Set<String> sameAcross) {
  /** An amount in a base unit; an empty unit fits every metric. */
  public record Amount(double value, String unit) {
    private static final Pattern SYNTAX =
        Pattern.compile(
            "([+-]?(?:\\d{1,20}\\.?\\d*|\\.\\d+)(?:[eEdD](?:-\\d{1,3}|\\+?\\d{1,2}))?)\\s*(\\p{L}[\\p{L}/]*|)");

    /** From text such as {@code -1e-9} or {@code 90 GB/s}. */
    public static Optional<Amount> parse(String text) {
      Matcher parts = SYNTAX.matcher(text.strip());
      if (!parts.matches()) {
        return Optional.empty();
      }
      Unit unit = Unit.named(parts.group(2));
      return Optional.of(
          new Amount(
              unit.toBase(new BigDecimal(parts.group(1).replaceAll("[dD]", "e"))), unit.base()));
    }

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
      return matchesCase(id)
          && (region == null || region.matches(key.region()))
          && (measure == null || measure.matches(key.measure()))
          && (kind == null || kind == metricKind)
          && where.entrySet().stream()
              .allMatch(
                  label -> label.getValue().matches(key.labels().values().get(label.getKey())));
    }

    public boolean matchesCase(String id) {
      return caseId == null || caseId.matches(id) || caseId.matches(CaseId.scenarioOf(id));
    }

    /** Whether it names a measure or a kind, as a rule for an exact metric must. */
    public boolean namesMeasureOrKind() {
      return kind != null || (measure != null && measure.namesSomething());
    }

    /** Whether it names a measure without a wildcard, as a rule for a defect must. */
    public boolean namesMeasureInFull() {
      return measure != null && measure.isLiteral();
    }

    /** Whether it names a measure, a kind or a region, as a rule that loosens a result must. */
    public boolean namesMetrics() {
      return namesMeasureOrKind() || (region != null && region.namesSomething());
    }
  }

  /** What it says, wherever it is written. */
  public Tolerance withoutPlace() {
    return new Tolerance("", selector, band, absolute, norm, gate, sameAcross);
  }
}
