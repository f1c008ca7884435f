package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Counting;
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
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.rule.Candidate;
import dev.ranksum.verdict.rule.Candidate.WholeRun;
import dev.ranksum.verdict.rule.FalseGain;
import dev.ranksum.verdict.rule.Look;
import dev.ranksum.verdict.rule.Mismatch;
import dev.ranksum.verdict.rule.Reference;
import dev.ranksum.verdict.rule.Rule;
import dev.ranksum.verdict.rule.Ruling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Matches what a case measured with its references, and has each metric judged by the rule for its
 * kind.
 */
final class Judge {
  /** An inclusive time stands for the whole run from this share of it. */
  private static final double NEARLY_ALL = 0.9;

  private final Measured measured;
  private final References references;
  private final Criteria criteria;
  private final List<Match> matches;

  /** For each source, whether the gated times that span its whole run have all passed. */
  private final Map<String, Boolean> wholeRunHeld = new HashMap<>();

  /** A metric beside its reference, and what it is to be judged as. */
  private record Match(
      Metric metric,
      Optional<Reference> reference,
      Definition definition,
      Policy policy,
      boolean gated) {}

  Judge(Sampled sampled, Approved approved, Criteria criteria) {
    measured = sampled.own();
    references = new References(approved, sampled);
    this.criteria = criteria;
    Set<MetricKey> keys = measured.metrics().stream().map(Metric::key).collect(toSet());
    matches =
        measured.metrics().stream()
            .map(metric -> match(metric.named(keyOf(metric, keys))))
            .toList();
  }

  boolean gatesTimings() {
    return criteria.gatedKinds().contains(Kind.TIMED)
        && matches.stream()
            .anyMatch(match -> match.gated() && match.definition().kind() == Kind.TIMED);
  }

  /** Every metric of either side, most important first. */
  List<MetricResult> judgeAll() {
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
   * A change of kind changes the default reduction, and so the key. A value without ranks then
   * takes the key that its baseline has.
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
            .take(metric, isComplete(metric))
            .or(() -> references.inApprovedFiles(metric, criteria.fields()));
    Definition definition =
        found
            .map(reference -> reference.metric().definition())
            .orElseGet(() -> References.definitionOf(metric));
    Optional<Reference> reference = found.filter(pinned -> !pinned.metric().runs().isEmpty());
    Policy policy =
        new Policy(
            criteria,
            metric.key(),
            metric.measure().role(),
            metric.measure().counting(),
            definition);
    double runTime = measured.runTimeOf(metric);
    double share =
        runTime > 0
            ? Math.max(metric.samples().median(), reference.map(Reference::value).orElse(0.0))
                / runTime
            : 1;
    return new Match(
        metric, reference, definition, policy, policy.gates(metric.measure().gate(), share));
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
    Rule rule =
        Rule.of(match.definition().kind(), metric.measure().role(), metric.measure().counting());
    Candidate candidate =
        new Candidate(
            metric,
            match.definition(),
            match.policy().band(),
            match.policy().allowsNothing(),
            runAround(match),
            isComplete(metric),
            look,
            match.policy().fieldTest());
    if (match.reference().isEmpty()) {
      Values values = new Values.New(now(metric, metric.samples().median()));
      return result(match, values, Verdict.NEW, rule.caveat(candidate).stream().toList());
    }
    Reference first = match.reference().get();
    Ruling ruling =
        Mismatch.between(candidate, first)
            .orElseGet(() -> FalseGain.doubt(candidate, first, rule.judge(candidate, first)));
    Reference second =
        references
            .second(metric, candidate.complete(), first)
            .filter(
                one ->
                    rule.wantsSecondOpinion(ruling) && Mismatch.between(candidate, one).isEmpty())
            .orElse(null);
    if (second == null) {
      return compared(match, first, ruling);
    }
    Optional<Ruling> crossed = rule.crossCheck(candidate, first, ruling, second);
    if (crossed.isPresent()) {
      return compared(match, second, crossed.get());
    }
    MetricResult held = compared(match, first, ruling);
    return references.isFirstBaseline(first) && rule.judge(candidate, second).verdict().isRed()
        ? held.also(new Reason.BaseDiffers(second.value()))
        : held;
  }

  /**
   * Whether it is the time of the whole run. It then vouches for the regions, but only if its band
   * is no wider than usual.
   */
  private boolean spansTheRun(Match match) {
    Role role = match.metric().measure().role();
    return (role == Role.INCLUSIVE_TIME || role == Role.LOOP_TIME)
        && match.gated()
        && measured.runTimeOf(match.metric()) > 0
        && match.metric().samples().median() >= NEARLY_ALL * measured.runTimeOf(match.metric())
        && match.policy().band().around(measured.runTimeOf(match.metric()))
            <= Defaults.TIMED_BAND * measured.runTimeOf(match.metric());
  }

  private Optional<WholeRun> runAround(Match match) {
    Metric metric = match.metric();
    Measure measure = metric.measure();
    boolean isPart =
        measure.gate() == Gate.BY_SHARE
            && measure.isInSeconds()
            && measured.runTimeOf(metric) > 0
            && !measure.role().isSumOfRegions()
            && !spansTheRun(match)
            && !match.policy().hasBandOfItsOwn();
    return isPart
        ? Optional.of(
            new WholeRun(
                measured.runTimeOf(metric), wholeRunHeld.getOrDefault(metric.source(), false)))
        : Optional.empty();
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
        metric.fieldNear(value),
        metric.each());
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
            ? References.definitionOf(metric)
            : definition;
    boolean lostGate =
        match
                .reference()
                .filter(
                    reference -> reference.metric().measure().is(Measure.Trait.APPROVED_AS_GATE))
                .isPresent()
            && !match.gated()
            && (metric.measure().gate() == Gate.WHEN_NAMED || !match.policy().gatesIf(true));
    // An approval then stores what the baseline lacks, though nothing has moved.
    boolean incomplete =
        match.gated()
            && (reasons.contains(new Reason.RanksNotKept())
                || match.reference().filter(references::isUnlisted).isPresent());
    return new MetricResult(
        metric.key(),
        metric.measure().role(),
        metric.measure().counting(),
        new Standard(
            definition,
            next.equals(definition) && !lostGate && !incomplete
                ? Optional.empty()
                : Optional.of(next),
            gated(match.gated(), metric.key(), definition),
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
    Metric line = reference.metric();
    Definition definition = line.definition();
    Role role = line.measure().role();
    Counting counting = line.measure().counting();
    Policy policy = new Policy(criteria, line.key(), role, counting, definition);
    boolean gated =
        policy.gates(line.measure().gate(), references.shareOf(reference))
            || policy.gates(Gate.WHEN_NAMED, 0);
    Standard standard =
        new Standard(
            definition,
            Optional.empty(),
            gated(gated, line.key(), definition),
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
        isComplete(line)
            && isOfAMeasuredJob(line.key())
            && definition.kind() != Kind.RESULT
            && definition.better() == Better.LOWER;
    MetricResult gone =
        new MetricResult(
            line.key(),
            role,
            counting,
            standard,
            new Values.Gone(before),
            Verdict.MISSING,
            Checked.NOT,
            List.of());
    if (!zero) {
      return gone;
    }
    Values.Now none =
        new Values.Now(
            0,
            Doubles.zeros(measured.repetitions()),
            null,
            Breakdown.NONE,
            Optional.empty(),
            Optional.empty());
    return gone.with(new Values.Compared(before, none, interval(before.value(), 0, 0)))
        .overruled(
            before.value() == 0 ? Verdict.PASSED : Verdict.IMPROVED, new Reason.NoLongerOccurs());
  }

  /** A job without any metric may have run unseen, so its counts are not known to be zero. */
  private boolean isOfAMeasuredJob(MetricKey key) {
    String job = key.labels().values().get(Labels.JOB);
    return job == null
        || measured.metrics().stream()
            .anyMatch(metric -> job.equals(metric.key().labels().values().get(Labels.JOB)));
  }

  private boolean isComplete(Metric metric) {
    return measured.wouldList(metric.key(), metric.source());
  }

  /** A defect is neither a count nor a time to a user, so no choice of kinds leaves it out. */
  private Standard.Gated gated(boolean byScenario, MetricKey key, Definition definition) {
    if (!byScenario) {
      return Standard.Gated.NO;
    }
    return criteria.gatedKinds().contains(definition.kind())
            || key.isAboutDefects(definition.source())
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
