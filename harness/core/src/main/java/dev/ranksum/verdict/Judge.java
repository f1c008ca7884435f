package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.rule.Match;
import dev.ranksum.verdict.rule.Rules;
import dev.ranksum.verdict.rule.Ruling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches what a case measured with its baseline, and has each metric judged by the rule for its
 * kind.
 */
public final class Judge {
  private final Measured measured;
  private final References references;
  private final Criteria criteria;
  private final Rules rules;

  private Judge(Measured measured, Baseline baseline, Criteria criteria) {
    this.measured = measured;
    this.references = new References(baseline);
    this.criteria = criteria;
    rules = new Rules(measured, references, criteria);
  }

  /** Every metric of either side, most important first. */
  public static List<MetricResult> judge(Measured measured, Baseline baseline, Criteria criteria) {
    return new Judge(measured, baseline, criteria).judgeAll();
  }

  private List<MetricResult> judgeAll() {
    List<Match> matches = new ArrayList<>();
    Set<MetricKey> keys = measured.metrics().stream().map(Metric::key).collect(toSet());
    for (Metric metric : measured.metrics()) {
      MetricKey key =
          references.has(metric.key()) || metric.overRanks()
              ? metric.key()
              // A value without ranks is the same under any reduction, and a new kind brings a new
              // default for it.
              : Arrays.stream(Reduce.values())
                  .map(metric.key()::reducedBy)
                  .filter(other -> !keys.contains(other) && references.has(other))
                  .findFirst()
                  .orElse(metric.key());
      matches.add(match(metric.named(key)));
    }
    long tests =
        matches.stream()
            .filter(
                match ->
                    match.definition().kind() == Kind.TIMED
                        && match.gated()
                        && match.stored() != null)
            .count();
    double falseAlarmRate = criteria.falseAlarmRate() / Math.max(1, tests);
    return Importance.mostFirst(
        Stream.concat(
            matches.stream().map(match -> present(match, falseAlarmRate)),
            references.untaken().map(this::absent)));
  }

  private Match match(Metric metric) {
    BaselineMetric stored =
        references.take(metric, measured.completeSources().contains(metric.source()));
    Definition definition = stored != null ? stored.definition() : asFirstApproved(metric);
    Policy policy = new Policy(criteria, metric.key(), definition);
    Double before = stored == null ? null : stored.value();
    double runTime = measured.runTimes().getOrDefault(metric.source(), 0.0);
    double share =
        runTime > 0
            ? Math.max(metric.samples().median(), requireNonNullElse(before, 0.0)) / runTime
            : 1;
    return new Match(
        metric,
        before == null ? null : stored,
        definition,
        policy,
        policy.gates(metric.measure().gate(), share));
  }

  private static Definition asFirstApproved(Metric metric) {
    Definition declared = metric.definition();
    return declared.kind() == Kind.EXACT && !metric.samples().allEqual()
        ? declared.asVaryingCount()
        : declared;
  }

  private MetricResult present(Match match, double falseAlarmRate) {
    Metric metric = match.metric();
    BaselineMetric stored = match.stored();
    Definition definition = match.definition();
    Ruling ruling = rules.judge(match, falseAlarmRate);
    Definition declared = metric.definition();
    boolean redefined =
        !definition.equals(declared)
            && !(declared.kind() == Kind.EXACT && definition.equals(declared.asVaryingCount()));
    boolean moved = ruling.verdict() == Verdict.REGRESSED || ruling.verdict() == Verdict.IMPROVED;
    Definition next =
        redefined || (declared.kind() == Kind.EXACT && moved)
            ? asFirstApproved(metric)
            : definition;
    boolean lostGate =
        stored != null
            && stored.gated()
            && !match.gated()
            && (metric.measure().gate() == Gate.WHEN_NAMED || !match.policy().gatesIf(true));
    String note = ruling.note();
    if (redefined && note == null) {
      note =
          "the scenario now defines it otherwise; it is judged as its baseline says ("
              + definition.kind()
              + ", "
              + definition.better()
              + " is better) until it is approved";
    }
    Double before = stored == null ? null : stored.value();
    Doubles interval = null;
    if (before != null
        && Double.isFinite(change(before, ruling.least()) + change(before, ruling.most()))) {
      interval =
          Doubles.of(
              DoubleStream.of(change(before, ruling.least()), change(before, ruling.most()))
                  .sorted());
    }
    MetricResult.Detail detail =
        new MetricResult.Detail(
            metric.resolution(),
            match.gated(),
            next.equals(definition) && !lostGate ? null : next,
            null,
            references.sideOf(metric.key()),
            metric.ranks(),
            stored == null ? null : stored.ranks(),
            stored == null || stored.runs().isEmpty() ? null : stored.samples());
    return new MetricResult(
        metric.key(),
        definition,
        ruling.verdict(),
        isGated(match.gated(), definition),
        before,
        ruling.current(),
        finiteChange(before, ruling.current()),
        interval,
        metric.samples(),
        match.policy().band(),
        note,
        detail);
  }

  /** What a complete source no longer lists is zero. Anything else has vanished. */
  private MetricResult absent(BaselineMetric stored) {
    Definition definition = stored.definition();
    Policy policy = new Policy(criteria, stored.key(), definition);
    boolean gated = policy.gatesIf(stored.gated()) || policy.gates(Gate.WHEN_NAMED, 0);
    boolean zero =
        measured.completeSources().contains(definition.source())
            && definition.kind() != Kind.RESULT
            && definition.better() == Better.LOWER;
    double before = requireNonNull(stored.value());
    MetricResult.Detail detail =
        new MetricResult.Detail(
            stored.resolution(),
            gated,
            null,
            null,
            references.sideOf(stored.key()),
            null,
            stored.ranks(),
            null);
    if (!zero) {
      return new MetricResult(
          stored.key(),
          definition,
          Verdict.MISSING,
          isGated(gated, definition),
          before,
          null,
          null,
          null,
          Doubles.NONE,
          policy.band(),
          null,
          detail);
    }
    return new MetricResult(
        stored.key(),
        definition,
        before == 0 ? Verdict.PASSED : Verdict.IMPROVED,
        isGated(gated, definition),
        before,
        0.0,
        finiteChange(before, 0),
        before == 0 ? null : Doubles.of(-1, -1),
        Doubles.zeros(measured.repetitions()),
        policy.band(),
        "it no longer occurs",
        detail);
  }

  private boolean isGated(boolean byScenario, Definition definition) {
    return byScenario && criteria.gatedKinds().contains(definition.kind());
  }

  private static @Nullable Double finiteChange(@Nullable Double before, double now) {
    return before == null || !Double.isFinite(change(before, now)) ? null : change(before, now);
  }

  private static double change(double before, double now) {
    return (now - before) / before;
  }
}
