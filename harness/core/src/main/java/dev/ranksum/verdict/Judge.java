package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Allowance;
import dev.ranksum.model.Band;
import dev.ranksum.model.Baseline;
import dev.ranksum.model.Better;
import dev.ranksum.model.Definition;
import dev.ranksum.model.Doubles;
import dev.ranksum.model.Gate;
import dev.ranksum.model.Kind;
import dev.ranksum.model.Measured;
import dev.ranksum.model.Metric;
import dev.ranksum.model.MetricKey;
import dev.ranksum.model.MetricResult;
import dev.ranksum.model.RankSpread;
import dev.ranksum.model.Reduce;
import dev.ranksum.model.StoredMetric;
import dev.ranksum.model.Verdict;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches what a case measured with its baseline, and has each metric judged by the rule for its
 * kind.
 */
public final class Judge {
  private static final Comparator<MetricResult> IMPORTANCE =
      Comparator.comparing((MetricResult result) -> !result.gated())
          .thenComparing(MetricResult::verdict)
          .thenComparing(result -> result.definition().kind(), Comparator.reverseOrder())
          .thenComparing(result -> !result.key().measure().equals("calls"))
          .thenComparing(result -> result.key().measure().endsWith("_inclusive"))
          .thenComparingDouble(result -> -size(result))
          .thenComparingDouble(result -> -largestShare(result))
          .thenComparing(MetricResult::key);

  private final Measured measured;
  private final References references;
  private final Criteria criteria;

  /** A metric beside its baseline, and what it is to be judged as. */
  private record Match(
      Metric metric,
      @Nullable StoredMetric stored,
      Definition definition,
      Policy policy,
      boolean gated) {}

  private Judge(Measured measured, Baseline baseline, Criteria criteria) {
    this.measured = measured;
    this.references = new References(baseline);
    this.criteria = criteria;
  }

  /** Every metric of either side, most important first. */
  public static List<MetricResult> judge(Measured measured, Baseline baseline, Criteria criteria) {
    return new Judge(measured, baseline, criteria).judgeAll();
  }

  public static List<MetricResult> mostImportantFirst(Stream<MetricResult> results) {
    return results.sorted(IMPORTANCE).toList();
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
    return mostImportantFirst(
        Stream.concat(
            matches.stream().map(match -> present(match, falseAlarmRate)),
            references.untaken().map(this::absent)));
  }

  private Match match(Metric metric) {
    StoredMetric stored =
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
    StoredMetric stored = match.stored();
    Definition definition = match.definition();
    Band band = match.policy().band();
    Ruling ruling = rule(match, band, falseAlarmRate);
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
    boolean relative = before != null && before != 0;
    Doubles interval = null;
    if (before != null
        && relative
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
        band,
        note,
        detail);
  }

  private Ruling rule(Match match, Band band, double falseAlarmRate) {
    boolean complete = measured.completeSources().contains(match.metric().source());
    Metric metric = match.metric();
    StoredMetric stored = match.stored();
    Definition definition = match.definition();
    double current = metric.samples().median();
    if (stored == null) {
      boolean unsteady =
          definition.kind() == Kind.RESULT
              && DirectRule.judge(definition, current, metric.samples(), band, metric.resolution())
                      .verdict()
                  != Verdict.PASSED;
      return Ruling.without(
          Verdict.NEW,
          current,
          definition.varies()
              ? "a count that varies between repetitions, so it is judged as a timing"
              : criteria.busy() != null
                      && definition.kind() == Kind.TIMED
                      && !metric.samples().allEqual()
                  ? criteria.busy()
                  : unsteady
                      ? "it varies between repetitions by more than its band, so it will not pass until a tolerance widens that"
                      : null);
    }
    if (!Objects.equals(definition.basis(), metric.measure().basis())) {
      return Ruling.without(
          Verdict.INCONCLUSIVE,
          current,
          "its baseline is from "
              + definition.basis()
              + ", and this run used "
              + requireNonNullElse(metric.measure().basis(), "no simulator")
              + ", which says nothing of the code; approve to gate it again");
    }
    RankSpread ranksBefore = stored.ranks();
    RankSpread ranksNow = metric.ranks();
    if (ranksBefore != null
        && !complete
        && (ranksNow == null || ranksNow.count() < ranksBefore.count())) {
      return Ruling.without(
          Verdict.MISSING,
          current,
          "it came from "
              + Words.count(ranksBefore.count(), "rank")
              + ", and some no longer give it");
    }
    if (!definition.unit().equals(metric.measure().unit())
        && !definition.unit().isEmpty()
        && !metric.measure().unit().isEmpty()) {
      return Ruling.without(
          Verdict.CHANGED,
          current,
          "its unit was \""
              + definition.unit()
              + "\" and is now \""
              + metric.measure().unit()
              + "\"");
    }
    double resolution =
        Math.max(
            stored.resolution(),
            definition.kind() == metric.measure().kind() ? metric.resolution() : 0);
    if (definition.kind() == Kind.TIMED) {
      // An efficiency shares its reference's error over all its samples, so they are no independent
      // pairs.
      boolean paired =
          references.sideOf(metric.key()) != null
              && stored.runs().get(0).size() == metric.samples().size()
              && !metric.source().equals(Scaling.SOURCE);
      return timed(
          new TimedRule(
              definition.better(), band, resolution, paired, falseAlarmRate, criteria.canGoOn()),
          stored,
          metric.samples());
    }
    Ruling ruling =
        DirectRule.judge(
            definition, requireNonNull(stored.value()), metric.samples(), band, resolution);
    boolean eachRank =
        definition.kind() == Kind.RESULT
            && metric.key().reduce() == Reduce.MAX
            && ruling.verdict() == Verdict.PASSED;
    return eachRank && ranksBefore != null && ranksNow != null
        ? DirectRule.judgeEachRank(ruling, ranksBefore, ranksNow, band, resolution)
        : ruling;
  }

  private Ruling timed(TimedRule rule, StoredMetric stored, Doubles samples) {
    double before = requireNonNull(stored.value());
    Ruling ruling = rule.judge(before, stored.runs(), samples);
    Optional<Double> allowed = references.allowance(stored.key()).map(Allowance::value);
    if (allowed.isPresent()
        && (ruling.verdict() == Verdict.REGRESSED || ruling.verdict() == Verdict.INCONCLUSIVE)) {
      DoubleUnaryOperator approved =
          value -> before == 0 ? value + allowed.get() : value * allowed.get();
      Verdict beyond =
          rule.judge(
                  approved.applyAsDouble(before),
                  stored.runs().stream()
                      .map(run -> Doubles.of(run.stream().map(approved)))
                      .toList(),
                  samples)
              .verdict();
      String size = before == 0 ? "this change" : Numbers.change(allowed.get() - 1);
      ruling =
          ruling.as(
              beyond == Verdict.IMPROVED ? Verdict.PASSED : beyond,
              (beyond == Verdict.REGRESSED ? "only " : "")
                  + size
                  + " is approved against this revision");
    }
    String busy = criteria.busy();
    // Samples that are all the same come from no clock, so load cannot have touched them.
    if (busy == null || ruling.verdict() == Verdict.PASSED || samples.allEqual()) {
      return ruling;
    }
    return ruling.as(Verdict.INCONCLUSIVE, busy + "; run again when it is quiet");
  }

  /** What a complete source no longer lists is zero. Anything else has vanished. */
  private MetricResult absent(StoredMetric stored) {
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

  private static double largestShare(MetricResult result) {
    RankSpread ranks = result.detail().ranks();
    return ranks == null || !result.red() ? 0 : ranks.highest().value();
  }

  /** Seconds are ranked by how many were lost, and all else by its relative change. */
  private static double size(MetricResult result) {
    double now = requireNonNullElse(result.current(), 0.0);
    if (result.definition().unit().equals("s")) {
      return result.verdict() == Verdict.PASSED
          ? now
          : Math.abs(now - requireNonNullElse(result.baseline(), 0.0));
    }
    return result.change() != null ? Math.abs(result.change()) : now == 0 ? 0 : Double.MAX_VALUE;
  }
}
