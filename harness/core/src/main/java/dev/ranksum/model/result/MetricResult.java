package dev.ranksum.model.result;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.explain.Movement;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A judged metric, with all that approving it needs.
 *
 * @param gated whether the verdict counts towards the case's
 * @param change current / baseline - 1; null at a baseline of 0
 * @param interval the least and the most that the change can be
 * @param note why the verdict is what it is, where the numbers do not say
 */
public record MetricResult(
    @JsonUnwrapped MetricKey key,
    @JsonUnwrapped Definition definition,
    Verdict verdict,
    boolean gated,
    @Nullable Double baseline,
    @Nullable Double current,
    @Nullable Double change,
    @Nullable Doubles interval,
    Doubles samples,
    Band band,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String note,
    Detail detail) {

  public MetricResult {
    requireNonNull(verdict, "\"verdict\" is missing");
    requireNonNull(samples, "\"samples\" is missing");
    requireNonNull(band, "\"band\" is missing");
    requireNonNull(detail, "\"detail\" is missing");
  }

  /**
   * What reports and approvals need beyond the verdict.
   *
   * @param approveAs the definition that an approval would pin, where it is not the one that was
   *     judged by
   * @param gatedByScenario as {@code gated}, but without the command line's {@code --gate}
   * @param sameAcrossRanks whether the value agrees with that at another number of ranks; null if
   *     not compared
   * @param against the revision that it was judged against; null for a stored baseline
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Detail(
      double resolution,
      boolean gatedByScenario,
      @Nullable Definition approveAs,
      @Nullable Boolean sameAcrossRanks,
      @Nullable String against,
      @Nullable RankSpread ranks,
      @Nullable RankSpread baselineRanks,
      @Nullable Doubles baselineSamples) {}

  /** Whether the metric was held to something, and the run could say how it fared. */
  public boolean judged() {
    return gated
        && verdict != Verdict.INCONCLUSIVE
        && (verdict != Verdict.NEW || detail.sameAcrossRanks() != null);
  }

  /** The line that approving this result writes. */
  public BaselineMetric toStored(@Nullable String inputs) {
    Definition pinned = requireNonNullElse(detail.approveAs(), definition);
    return new BaselineMetric(
        key,
        samples.median(),
        pinned,
        detail.gatedByScenario(),
        detail.resolution(),
        pinned.kind() == Kind.TIMED ? inputs : null,
        detail.ranks(),
        pinned.kind() == Kind.TIMED ? List.of(samples) : List.of());
  }

  /** Whether it was gated when it was approved, and the scenario no longer gates it. */
  public boolean lostItsGate() {
    return !detail.gatedByScenario() && definition.equals(detail.approveAs());
  }

  /** Whether it is worse than its baseline by more than so many bands. */
  public boolean isWorseBy(double bands) {
    return baseline != null
        && current != null
        && (current - baseline) * definition.better().worseSign() > bands * band.around(baseline);
  }

  /**
   * This interleaved result, as the last word on what a stored baseline suggested. Approving it
   * renews that baseline.
   */
  public MetricResult settling(MetricResult suspected, String revision) {
    String why =
        "the stored baseline suggested "
            + Movement.change(suspected).replaceFirst(" \\[.*", "")
            + ", and this is an interleaved run beside "
            + revision;
    Detail asStored =
        new Detail(
            detail.resolution(),
            suspected.detail().gatedByScenario(),
            suspected.detail().approveAs(),
            null,
            null,
            detail.ranks(),
            detail.baselineRanks(),
            detail.baselineSamples());
    return new MetricResult(
        key,
        suspected.definition(),
        verdict,
        suspected.gated(),
        baseline,
        current,
        change,
        interval,
        samples,
        band,
        note == null ? why : why + "; " + note,
        asStored);
  }

  /** Whether it is beyond its band, or gone. */
  public boolean moved() {
    return verdict.isRed() || verdict == Verdict.IMPROVED;
  }

  public boolean red() {
    return gated && verdict.isRed();
  }

  public boolean isUndecidedTiming() {
    return verdict == Verdict.INCONCLUSIVE && definition.kind() == Kind.TIMED;
  }

  public boolean dependsOnRanks() {
    return Objects.equals(detail.sameAcrossRanks(), false);
  }

  public MetricResult comparedAcrossRanks(boolean same, String why) {
    Detail more =
        new Detail(
            detail.resolution(),
            detail.gatedByScenario(),
            detail.approveAs(),
            same,
            detail.against(),
            detail.ranks(),
            detail.baselineRanks(),
            detail.baselineSamples());
    return new MetricResult(
        key,
        definition,
        same ? verdict : Verdict.CHANGED,
        gated,
        baseline,
        current,
        change,
        interval,
        samples,
        band,
        note == null ? why : why + "; " + note,
        more);
  }
}
