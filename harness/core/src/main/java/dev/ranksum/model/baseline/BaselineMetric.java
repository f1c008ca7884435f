package dev.ranksum.model.baseline;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.SampleRuns;
import dev.ranksum.stats.Doubles;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One line of a baseline.
 *
 * @param value null where a portable file only records that this count varies, and has its values
 *     on each testbed
 * @param gated whether it was gated when it was approved, so that it must not vanish
 * @param inputs for a timing, a hash of the files and commands that it was measured with
 * @param runs a timed metric's samples, run by run
 * @param approval empty for a line that is in no file
 * @param ran for a timing, the software that it was measured with
 * @param each a result's value on each rank, where {@code ranks} does not tell them all
 */
public record BaselineMetric(
    MetricKey key,
    @Nullable Double value,
    Definition definition,
    boolean gated,
    double resolution,
    @Nullable String inputs,
    @Nullable RankSpread ranks,
    List<Doubles> runs,
    Breakdown breakdown,
    Optional<Field> field,
    Optional<Approval> approval,
    Provenance ran,
    Optional<EachRank> each) {
  public BaselineMetric(
      MetricKey key,
      @Nullable Double value,
      Definition definition,
      boolean gated,
      double resolution,
      @Nullable String inputs,
      @Nullable RankSpread ranks,
      List<Doubles> runs) {
    this(
        key,
        value,
        definition,
        gated,
        resolution,
        inputs,
        ranks,
        runs,
        Breakdown.NONE,
        Optional.empty(),
        Optional.empty(),
        Provenance.UNKNOWN,
        Optional.empty());
  }

  /** The same with what only some metrics have beside their value. */
  public BaselineMetric detailed(
      Breakdown breakdown, Optional<Field> field, Optional<EachRank> each) {
    return copy(breakdown, field, each, approval, ran);
  }

  public BaselineMetric explainedBy(Breakdown other) {
    return detailed(other, field, each);
  }

  public BaselineMetric with(Field other) {
    return detailed(breakdown, Optional.of(other), each);
  }

  public BaselineMetric approvedBy(Approval other, Provenance measuredWith) {
    return copy(
        breakdown,
        field,
        each,
        Optional.of(other),
        definition.kind() == Kind.TIMED ? measuredWith : Provenance.UNKNOWN);
  }

  /** What it says of the metric, whoever approved that. */
  public BaselineMetric withoutApproval() {
    return copy(breakdown, field, each, Optional.empty(), Provenance.UNKNOWN);
  }

  private BaselineMetric copy(
      Breakdown breakdown,
      Optional<Field> field,
      Optional<EachRank> each,
      Optional<Approval> approval,
      Provenance ran) {
    return new BaselineMetric(
        key,
        value,
        definition,
        gated,
        resolution,
        inputs,
        ranks,
        runs,
        breakdown,
        field,
        approval,
        ran,
        each);
  }

  /** In the form that a measurement has. */
  public Metric asMetric() {
    Role role = field.isPresent() ? Role.FIELD : Role.of(key);
    Set<Measure.Trait> traits = EnumSet.noneOf(Measure.Trait.class);
    if (gated) {
      traits.add(Measure.Trait.APPROVED_AS_GATE);
    }
    if (definition.varies()) {
      traits.add(Measure.Trait.VARYING);
    }
    return new Metric(
        key,
        new Measure(
            key.measure(),
            role,
            definition.unit(),
            definition.kind(),
            definition.better(),
            key.reduce(),
            definition.portable(),
            gated ? Gate.ALWAYS : Gate.WHEN_NAMED,
            Set.of(),
            definition.basis(),
            traits,
            Counting.EXACT),
        definition.source(),
        value == null
            ? SampleRuns.NONE
            : new SampleRuns(value, runs.isEmpty() ? List.of(Doubles.of(value)) : runs),
        resolution,
        ranks != null,
        ranks,
        breakdown,
        field.stream().toList(),
        each.map(values -> ByRank.of(values, Digits.NONE)));
  }

  /** Whether both lines hold a metric to the same. */
  public boolean hasValueOf(BaselineMetric other) {
    return Objects.equals(value, other.value)
        && Objects.equals(ranks, other.ranks)
        && each.equals(other.each)
        && field
            .map(one -> one.summary().digest())
            .equals(other.field.map(one -> one.summary().digest()));
  }

  public BaselineMetric {
    runs = List.copyOf(runs);
  }
}
