package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.rule.Candidate;
import dev.ranksum.verdict.rule.Look;
import dev.ranksum.verdict.rule.Mismatch;
import dev.ranksum.verdict.rule.Reference;
import dev.ranksum.verdict.rule.Rule;
import dev.ranksum.verdict.rule.Ruling;
import dev.ranksum.verdict.rule.WholeRun;
import dev.ranksum.verdict.rule.Windfall;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Matches what a case measured with its baseline, and has each metric judged by the rule for its
 * kind.
 */
public final class Judge {
  /** An inclusive time stands for the whole run from this share of it. */
  private static final double NEARLY_ALL = 0.9;

  private final Measured measured;
  private final References references;
  private final Criteria criteria;

  /** For each source, whether the gated times that span its whole run have all passed. */
  private final Map<String, Boolean> wholeRunHeld = new HashMap<>();

  /** A metric beside its reference, and what it is to be judged as. */
  private record Match(
      Metric metric,
      Optional<Reference> reference,
      Definition definition,
      Policy policy,
      boolean gated) {}

  private Judge(Measured measured, Baseline baseline, Criteria criteria) {
    this.measured = measured;
    this.references = new References(baseline, measured.metrics());
    this.criteria = criteria;
  }

  /** Every metric of either side, most important first. */
  public static List<MetricResult> judge(Measured measured, Baseline baseline, Criteria criteria) {
    return new Judge(measured, baseline, criteria).judgeAll();
  }

  /** What was measured, as if all of it had been approved. */
  public static Baseline.Part asBaseline(Measured measured, Criteria criteria) {
    return Baseline.Part.whole(
        judge(measured, Baseline.NONE, criteria).stream()
            .map(result -> result.toBaseline(null))
            .toList());
  }

  private List<MetricResult> judgeAll() {
    Set<MetricKey> keys = measured.metrics().stream().map(Metric::key).collect(toSet());
    List<Match> matches =
        measured.metrics().stream()
            .map(metric -> metric.named(keyOf(metric, keys)))
            .filter(metric -> metric.measure().gate() != Gate.AS_STORED || references.keep(metric))
            .map(this::match)
            .toList();
    Look look =
        criteria
            .look()
            .dividedAmong(
                matches.stream()
                    .filter(
                        match ->
                            match.definition().kind() == Kind.TIMED
                                && match.gated()
                                && match.reference().isPresent())
                    .count());
    List<MetricResult> results = new ArrayList<>();
    for (Match match : matches) {
      if (spansTheRun(match)) {
        MetricResult whole = present(match, look);
        wholeRunHeld.merge(
            match.metric().source(), whole.verdict() == Verdict.PASSED, Boolean::logicalAnd);
        results.add(whole);
      }
    }
    matches.stream()
        .filter(match -> !spansTheRun(match))
        .forEach(match -> results.add(present(match, look)));
    references.untaken().map(this::absent).forEach(results::add);
    return Importance.mostFirst(results.stream());
  }

  /**
   * A value without ranks is the same under any reduction. A change of its kind changes the default
   * reduction, and must not cost it its baseline.
   */
  private MetricKey keyOf(Metric metric, Set<MetricKey> measuredKeys) {
    return references.has(metric.key()) || metric.overRanks()
        ? metric.key()
        : Arrays.stream(Reduce.values())
            .map(metric.key()::reducedBy)
            .filter(other -> !measuredKeys.contains(other) && references.has(other))
            .findFirst()
            .orElse(metric.key());
  }

  private Match match(Metric metric) {
    Optional<Reference> found =
        references
            .take(metric, isComplete(metric.source()))
            .or(() -> references.inApprovedFiles(metric, criteria.fields()));
    Definition definition =
        found
            .map(reference -> reference.line().definition())
            .orElseGet(() -> asFirstApproved(metric));
    Optional<Reference> reference = found.filter(pinned -> pinned.line().value() != null);
    Policy policy = new Policy(criteria, metric.key(), metric.measure().role(), definition);
    double runTime = runTime(metric);
    double share =
        runTime > 0
            ? Math.max(metric.samples().median(), reference.map(Reference::value).orElse(0.0))
                / runTime
            : 1;
    boolean stillGated =
        metric.measure().gate() == Gate.AS_STORED
            && found.filter(stored -> stored.line().gated()).isPresent();
    Gate gate = stillGated ? Gate.ALWAYS : metric.measure().gate();
    return new Match(metric, reference, definition, policy, policy.gates(gate, share));
  }

  private static Definition asFirstApproved(Metric metric) {
    Definition declared = metric.definition();
    return declared.kind() == Kind.EXACT
            && !metric.samples().allEqual()
            && !metric.measure().role().isWork()
        ? declared.asVaryingCount()
        : declared;
  }

  private MetricResult present(Match match, Look look) {
    MetricResult result = judged(match, look);
    if (!result.red()) {
      return result;
    }
    Predicate<Policy> excuses =
        other ->
            !other.gatesIf(true)
                || !judged(
                        new Match(
                            match.metric(), match.reference(), match.definition(), other, true),
                        look)
                    .red();
    return match.policy().unnamedRule(excuses).map(result::also).orElse(result);
  }

  private MetricResult judged(Match match, Look look) {
    Metric metric = match.metric();
    Rule rule = Rule.of(match.definition().kind(), metric.measure().role());
    Candidate candidate =
        new Candidate(
            metric,
            match.definition(),
            match.policy().band(),
            match.policy().allowsNothing(),
            runAround(match),
            isComplete(metric.source()),
            look,
            match.policy().fieldTest());
    if (match.reference().isEmpty()) {
      Values values = new Values.New(now(metric, metric.samples().median()));
      return result(match, values, Verdict.NEW, rule.caveat(candidate).stream().toList());
    }
    Reference first = match.reference().get();
    Ruling ruling =
        Mismatch.between(candidate, first)
            .orElseGet(() -> Windfall.doubt(candidate, first, rule.judge(candidate, first)));
    return references
        .second(metric, candidate.complete(), first)
        .filter(
            second ->
                rule.wantsSecondOpinion(ruling) && Mismatch.between(candidate, second).isEmpty())
        .flatMap(
            second ->
                rule.crossCheck(candidate, first, ruling, second)
                    .map(crossed -> compared(match, second, crossed)))
        .orElseGet(() -> compared(match, first, ruling));
  }

  /** With a band wider than the usual one, a pass would say too little of the regions. */
  private boolean spansTheRun(Match match) {
    Role role = match.metric().measure().role();
    return (role == Role.INCLUSIVE_TIME || role == Role.LOOP_TIME)
        && match.gated()
        && runTime(match.metric()) > 0
        && match.metric().samples().median() >= NEARLY_ALL * runTime(match.metric())
        && match.policy().band().around(runTime(match.metric()))
            <= Defaults.TIMED_BAND * runTime(match.metric());
  }

  private Optional<WholeRun> runAround(Match match) {
    Metric metric = match.metric();
    Measure measure = metric.measure();
    boolean isPart =
        measure.gate() == Gate.BY_SHARE
            && measure.isInSeconds()
            && runTime(metric) > 0
            && !measure.role().isSumOfRegions()
            && !spansTheRun(match)
            && !match.policy().hasBandOfItsOwn();
    return isPart
        ? Optional.of(
            new WholeRun(runTime(metric), wholeRunHeld.getOrDefault(metric.source(), false)))
        : Optional.empty();
  }

  /** By the clock of the metric's source; 0 if that has none. */
  private double runTime(Metric metric) {
    return measured.runTimes().getOrDefault(metric.source(), 0.0);
  }

  private MetricResult compared(Match match, Reference reference, Ruling ruling) {
    Metric metric = match.metric();
    Values values =
        new Values.Compared(
            reference.before(),
            now(metric, ruling.current()),
            interval(reference.value(), ruling.least(), ruling.most()));
    return result(match, values, ruling.verdict(), ruling.reasons());
  }

  /** Of a field, it has the repetition that gave the value. */
  private static Values.Now now(Metric metric, double value) {
    return new Values.Now(
        value,
        metric.samples(),
        metric.ranks(),
        metric.breakdown(),
        metric.fields().stream()
            .min(
                Comparator.comparingDouble(
                    field -> Math.abs(field.summary().sizes().rms() - value))),
        metric.byRank().flatMap(all -> all.beyond(metric.ranks())));
  }

  private MetricResult result(Match match, Values values, Verdict verdict, List<Reason> reasons) {
    Metric metric = match.metric();
    Definition definition = match.definition();
    Definition declared = metric.definition();
    boolean redefined =
        !definition.equals(declared)
            && !(declared.kind() == Kind.EXACT && definition.equals(declared.asVaryingCount()));
    boolean moved = verdict == Verdict.REGRESSED || verdict == Verdict.IMPROVED;
    Definition next =
        redefined || (declared.kind() == Kind.EXACT && moved)
            ? asFirstApproved(metric)
            : definition;
    boolean lostGate =
        match.reference().filter(reference -> reference.line().gated()).isPresent()
            && !match.gated()
            && (metric.measure().gate() == Gate.WHEN_NAMED || !match.policy().gatesIf(true));
    // An approval then stores what the baseline lacks, though nothing has moved.
    boolean incomplete =
        match.gated()
            && (reasons.contains(new Reason.RanksNotKept())
                || match.reference().filter(references::lacksItsLine).isPresent());
    return new MetricResult(
        metric.key(),
        metric.measure().role(),
        new Standard(
            definition,
            next.equals(definition) && !lostGate && !incomplete
                ? Optional.empty()
                : Optional.of(next),
            gated(match.gated(), definition),
            match.policy().band(),
            metric.resolution()),
        values,
        verdict,
        Checked.NOT,
        redefined && reasons.isEmpty() && Objects.equals(definition.basis(), declared.basis())
            ? List.of(new Reason.Redefined(definition.kind(), definition.better()))
            : reasons);
  }

  /** What a complete source no longer lists is zero. Anything else has vanished. */
  private MetricResult absent(Reference reference) {
    BaselineMetric line = reference.line();
    Definition definition = line.definition();
    Role role = line.field().isPresent() ? Role.FIELD : Role.byName(line.key().measure());
    Policy policy = new Policy(criteria, line.key(), role, definition);
    boolean gated = policy.gatesIf(line.gated()) || policy.gates(Gate.WHEN_NAMED, 0);
    Standard standard =
        new Standard(
            definition,
            Optional.empty(),
            gated(gated, definition),
            policy.band(),
            line.resolution());
    Values.Before before =
        new Values.Before(
            reference.value(),
            Doubles.NONE,
            line.ranks(),
            line.breakdown(),
            reference.revision(),
            line.field());
    boolean zero =
        isComplete(definition.source())
            && isOfAMeasuredJob(line.key())
            && definition.kind() != Kind.RESULT
            && definition.better() == Better.LOWER;
    if (!zero) {
      return new MetricResult(
          line.key(),
          role,
          standard,
          new Values.Gone(before),
          Verdict.MISSING,
          Checked.NOT,
          List.of());
    }
    return new MetricResult(
        line.key(),
        role,
        standard,
        new Values.Compared(
            before,
            new Values.Now(0, Doubles.zeros(measured.repetitions()), null, Breakdown.NONE),
            interval(before.value(), 0, 0)),
        before.value() == 0 ? Verdict.PASSED : Verdict.IMPROVED,
        Checked.NOT,
        List.of(new Reason.NoLongerOccurs()));
  }

  /** A job without any metric may have run unseen, so its counts are not known to be zero. */
  private boolean isOfAMeasuredJob(MetricKey key) {
    String job = key.labels().values().get(Labels.JOB);
    return job == null
        || measured.metrics().stream()
            .anyMatch(metric -> job.equals(metric.key().labels().values().get(Labels.JOB)));
  }

  private boolean isComplete(String source) {
    return measured.completeSources().contains(source);
  }

  private Standard.Gated gated(boolean byScenario, Definition definition) {
    if (!byScenario) {
      return Standard.Gated.NO;
    }
    return criteria.gatedKinds().contains(definition.kind())
        ? Standard.Gated.YES
        : Standard.Gated.NOT_IN_THIS_RUN;
  }

  private static Optional<Values.Interval> interval(double before, double least, double most) {
    double one = (least - before) / before;
    double other = (most - before) / before;
    return Double.isFinite(one + other)
        ? Optional.of(new Values.Interval(Math.min(one, other), Math.max(one, other)))
        : Optional.empty();
  }
}
