package dev.ranksum.model.result;

import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Role;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A judged metric, with all that approving it needs. */
public record MetricResult(
    MetricKey key,
    Role role,
    Counting counting,
    Standard standard,
    Values values,
    Verdict verdict,
    Checked checked,
    List<Reason> reasons) {
  public MetricResult {
    reasons = List.copyOf(reasons);
  }

  public Definition definition() {
    return standard.definition();
  }

  public Kind kind() {
    return definition().kind();
  }

  public Band band() {
    return standard.band();
  }

  /** Whether the verdict counts towards the case's. */
  public boolean gated() {
    return standard.gated() == Standard.Gated.YES;
  }

  /** As {@link #gated}, but whatever the command line's {@code --gate} says. */
  public boolean gatedByScenario() {
    return standard.gated() != Standard.Gated.NO;
  }

  public @Nullable Double baseline() {
    return values.ifBefore().map(Values.Before::value).orElse(null);
  }

  public @Nullable Double current() {
    return values.ifNow().map(Values.Now::value).orElse(null);
  }

  /** {@code current / baseline - 1}; null without both, and at a baseline of zero. */
  public @Nullable Double change() {
    double change =
        values instanceof Values.Compared both
            ? (both.now().value() - both.before().value()) / both.before().value()
            : Double.NaN;
    return Double.isFinite(change) ? change : null;
  }

  public Optional<Values.Interval> interval() {
    return values instanceof Values.Compared both ? both.interval() : Optional.empty();
  }

  public Doubles samples() {
    return values.ifNow().map(Values.Now::samples).orElse(Doubles.NONE);
  }

  public Doubles baselineSamples() {
    return values.ifBefore().map(Values.Before::samples).orElse(Doubles.NONE);
  }

  public @Nullable RankSpread ranks() {
    return values.ifNow().map(Values.Now::ranks).orElse(null);
  }

  public @Nullable RankSpread baselineRanks() {
    return values.ifBefore().map(Values.Before::ranks).orElse(null);
  }

  public Breakdown breakdown() {
    return values.ifNow().map(Values.Now::breakdown).orElse(Breakdown.NONE);
  }

  public Breakdown baselineBreakdown() {
    return values.ifBefore().map(Values.Before::breakdown).orElse(Breakdown.NONE);
  }

  /** The base that it was judged against; empty for a stored baseline, or none. */
  public Optional<String> against() {
    return values.ifBefore().flatMap(Values.Before::revision);
  }

  /** Whether the metric was held to something, and the run could say how it fared. */
  public boolean judged() {
    return checked.limits() == Checked.Outcome.MET
        || (gated()
            && verdict != Verdict.INCONCLUSIVE
            && (verdict != Verdict.NEW || !checked.equals(Checked.NOT)));
  }

  /** Whether it was gated when it was approved, and the scenario no longer gates it. */
  public boolean lostItsGate() {
    return !gatedByScenario() && standard.approveAs().equals(Optional.of(definition()));
  }

  /** Whether it is worse than its baseline by more than so many bands. */
  public boolean isWorseBy(double bands) {
    return values instanceof Values.Compared both
        && (both.now().value() - both.before().value()) * definition().better().worseSign()
            > bands * band().around(both.before().value());
  }

  /** Whether it is beyond its band, or gone. */
  public boolean moved() {
    return verdict.isRed() || verdict == Verdict.IMPROVED;
  }

  public boolean red() {
    return gated() && verdict.isRed();
  }

  public boolean has(Predicate<Reason> reason) {
    return reasons.stream().anyMatch(reason);
  }

  public <R extends Reason> Stream<R> reasonsOf(Class<R> type) {
    return reasons.stream().filter(type::isInstance).map(type::cast);
  }

  /** Whether it was measured while other work loaded the machine. */
  public boolean wasBusy() {
    return has(Reason::isLoad);
  }

  /**
   * Whether it is gated and undecided, and noise does not excuse that. Noise excuses a timing, and
   * a count of work that was no worse than its band in one of its launches.
   */
  public boolean hasStoppedJudging() {
    return gated()
        && verdict == Verdict.INCONCLUSIVE
        && kind() != Kind.TIMED
        && !wasOnceWithinBand();
  }

  /** Whether it is a critical path that has risen by more than it jitters, whatever its band. */
  public boolean isALongerPath() {
    return role == Role.CRITICAL_PATH
        && values instanceof Values.Compared both
        && both.now().value() - both.before().value()
            > Math.max(counting.usualAmount(), counting.usualBand() / 10 * both.before().value());
  }

  private boolean wasOnceWithinBand() {
    return has(Reason.WorkVaries.class::isInstance)
        && values instanceof Values.Compared both
        && samples().min() <= both.before().value() + band().around(both.before().value());
  }

  public boolean isUndecidedTiming() {
    return verdict == Verdict.INCONCLUSIVE && kind() == Kind.TIMED;
  }

  /**
   * Whether it has missed a check that needs no baseline, so that no approval can turn it green.
   */
  public boolean isPastApproval() {
    return checked.missed();
  }

  /** Whether it is a time that says as much of the other cases of its run as of its own. */
  public boolean isBesideOtherCases() {
    return reasons.contains(new Reason.BesideOtherCases());
  }

  /**
   * The same as taken beside other cases. That changes only a time, and not a count that varies.
   */
  public MetricResult besideOtherCases() {
    if (kind() != Kind.TIMED || definition().varies() || verdict == Verdict.MISSING) {
      return this;
    }
    return because(List.of())
        .overruled(
            verdict == Verdict.NEW ? verdict : Verdict.INCONCLUSIVE, new Reason.BesideOtherCases());
  }

  public Optional<Field> field() {
    return values.ifNow().flatMap(Values.Now::field);
  }

  public Optional<Field> baselineField() {
    return values.ifBefore().flatMap(Values.Before::field);
  }

  /** How its field differs from its reference, or else from that of another case. */
  public Optional<Reason.FieldDiffers> fieldDifference() {
    return reasons.stream()
        .flatMap(
            reason ->
                reason instanceof Reason.Recorded recorded
                    ? recorded.field().stream()
                    : Stream.of(reason))
        .filter(Reason.FieldDiffers.class::isInstance)
        .map(Reason.FieldDiffers.class::cast)
        .findFirst();
  }

  /** The same with another verdict, and a reason that goes before the others. */
  public MetricResult overruled(Verdict other, Reason why) {
    return new MetricResult(
        key,
        role,
        counting,
        standard,
        values,
        other,
        checked,
        Stream.concat(Stream.of(why), reasons.stream()).toList());
  }

  public MetricResult as(Verdict other) {
    return new MetricResult(key, role, counting, standard, values, other, checked, reasons);
  }

  public MetricResult with(Checked other) {
    return new MetricResult(key, role, counting, standard, values, verdict, other, reasons);
  }

  public MetricResult with(Standard other) {
    return new MetricResult(key, role, counting, other, values, verdict, checked, reasons);
  }

  public MetricResult with(Values other) {
    return new MetricResult(key, role, counting, standard, other, verdict, checked, reasons);
  }

  /** The same, gated or not whatever its tolerances say. */
  public MetricResult with(Standard.Gated gated) {
    return with(
        new Standard(definition(), standard.approveAs(), gated, band(), standard.resolution()));
  }

  /** The same with a reason that goes after the others. */
  public MetricResult also(Reason why) {
    return because(Stream.concat(reasons.stream(), Stream.of(why)).toList());
  }

  public MetricResult because(List<Reason> others) {
    return new MetricResult(key, role, counting, standard, values, verdict, checked, others);
  }

  /** The line that approving this result writes. */
  public BaselineMetric toBaseline(@Nullable String inputs) {
    Definition pinned = standard.approveAs().orElse(definition());
    boolean timed = pinned.kind() == Kind.TIMED;
    return new BaselineMetric(
            key,
            samples().median(),
            pinned,
            gatedByScenario(),
            standard.resolution(),
            timed ? inputs : null,
            ranks(),
            timed ? List.of(samples()) : List.of())
        .detailed(breakdown(), field(), values.ifNow().flatMap(Values.Now::each));
  }
}
