package dev.ranksum.verdict.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Importance;
import dev.ranksum.verdict.Policy;
import dev.ranksum.verdict.rule.Leeway;
import dev.ranksum.verdict.rule.RankTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Checks {@code same_across}: each case's results must agree with those of the first case that
 * differs from it only on the axes that are named.
 */
public final class AcrossCases {
  /** The cases that should agree when some axes are free. */
  private record Group(CaseId fixed, Set<String> free) {}

  /** A case's result, with the values of all its launches. */
  private record Answer(CaseId id, MetricResult result, Metric metric) {}

  private final Map<Group, Map<MetricKey, Answer>> references = new HashMap<>();
  private final Map<Group, CaseId> leaders = new HashMap<>();

  /** For each scenario, the cases that have been checked, with the keys of their results. */
  private final Map<String, Map<CaseId, Set<MetricKey>>> earlier = new HashMap<>();

  private final Set<Answer> compared = Collections.newSetFromMap(new IdentityHashMap<>());

  private final List<Doubt> excused = new ArrayList<>();

  /** A result that is not red, and is not known to be the same across its cases. */
  public record Doubt(String caseId, MetricResult result) {}

  public List<MetricResult> check(
      CaseId id, Measured measured, List<MetricResult> results, Criteria criteria) {
    Map<MetricKey, Metric> metrics = measured.byKey();
    kinOf(id)
        .put(
            id,
            results.stream()
                .filter(result -> result.kind() == Kind.RESULT)
                .map(MetricResult::key)
                .collect(toSet()));
    Map<MetricKey, MetricResult> checked = new LinkedHashMap<>();
    for (MetricResult result : results) {
      Metric metric = metrics.get(result.key());
      checked.put(
          result.key(),
          result.kind() == Kind.RESULT && result.current() != null
              ? weighed(
                  id, check(id, result, metric == null ? bare(result) : metric, criteria), criteria)
              : result);
    }
    for (Set<String> free : references.keySet().stream().map(Group::free).collect(toSet())) {
      references
          .getOrDefault(new Group(id.over(free), free), Map.of())
          .forEach(
              (key, first) -> {
                if (!checked.containsKey(key)) {
                  compared.add(first);
                  checked.put(key, weighed(id, lacking(first), criteria));
                }
              });
    }
    return Importance.mostFirst(checked.values().stream());
  }

  private Map<CaseId, Set<MetricKey>> kinOf(CaseId id) {
    return earlier.computeIfAbsent(
        CaseId.scenarioOf(id.toString()), unused -> new LinkedHashMap<>());
  }

  /** For a result that has the key of its baseline, and not the one that it was measured under. */
  private static Metric bare(MetricResult result) {
    return new Metric(
        result.key(),
        Measure.result(result.key().measure(), result.definition().unit()),
        result.definition().source(),
        result.samples(),
        result.standard().resolution(),
        false,
        null);
  }

  /** Those that differ, but are not gated, or differ only in their last printed digit. */
  public List<Doubt> excused() {
    return List.copyOf(excused);
  }

  /** Those that had no other case to be compared with. */
  public List<Doubt> unchecked() {
    return references.values().stream()
        .flatMap(firsts -> firsts.values().stream())
        .filter(first -> !compared.contains(first))
        .map(first -> new Doubt(first.id.toString(), first.result))
        .toList();
  }

  /**
   * A tolerance that asks for agreement gates it, as a limit would. A collector asks it of all its
   * metrics, and {@code gate: false} is how one is left out.
   */
  private MetricResult weighed(CaseId id, MetricResult result, Criteria criteria) {
    if (result.checked().acrossCases() != Checked.Outcome.MISSED || result.gated()) {
      return result;
    }
    if (criteria.gatedKinds().contains(result.kind())
        && !policyOf(result, criteria).sameAcross().isEmpty()) {
      return result.withGate();
    }
    excused.add(new Doubt(id.toString(), result));
    return result;
  }

  private static Policy policyOf(MetricResult result, Criteria criteria) {
    return new Policy(criteria, result.key(), result.role(), result.definition());
  }

  private MetricResult check(CaseId id, MetricResult result, Metric metric, Criteria criteria) {
    Policy policy = policyOf(result, criteria);
    Set<String> free = new HashSet<>(policy.sameAcross());
    free.addAll(metric.measure().sameAcross());
    // A project's defaults may name an axis that only its other scenarios have.
    free.removeIf(axis -> !axis.equals(CaseId.RANKS) && !id.axes().containsKey(axis));
    if (free.isEmpty()) {
      return result;
    }
    Group group = new Group(id.over(free), free);
    CaseId leader =
        leaders.computeIfAbsent(
            group,
            unused ->
                kinOf(id).keySet().stream()
                    .filter(other -> other.over(free).equals(group.fixed))
                    .findFirst()
                    .orElse(id));
    Answer own = new Answer(id, result, metric);
    Answer first =
        references
            .computeIfAbsent(group, unused -> new LinkedHashMap<>())
            .putIfAbsent(result.key(), own);
    if (first == null) {
      if (requireNonNull(kinOf(id).get(leader)).contains(result.key())) {
        return result;
      }
      compared.add(own);
      return missed(result, new Reason.OnlyInOne(leader.toString(), true));
    }
    compared.add(first);
    MetricResult held = compare(own, first, policy);
    if (held.checked().acrossCases() == Checked.Outcome.MISSED) {
      return policy
          .unnamedRule(
              other -> compare(own, first, other).checked().acrossCases() == Checked.Outcome.MET)
          .filter(hint -> !held.reasons().contains(hint))
          .map(held::also)
          .orElse(held);
    }
    if (metric.fields().isEmpty()
        && policy.band().around(first.result.samples().median()) > 0
        && gap(own, first, digits -> new Leeway(policy.band(), Digits.NONE)).isPresent()) {
      excused.add(new Doubt(id.toString(), result));
    }
    return held;
  }

  private static MetricResult compare(Answer own, Answer first, Policy policy) {
    if (first.result.field().isPresent() && !own.metric.fields().isEmpty()) {
      return compareFields(own, first, policy);
    }
    return gap(own, first, digits -> new Leeway(policy.band(), digits))
        .map(why -> missed(own.result, why))
        .orElseGet(() -> met(own.result, first));
  }

  /** How a number differs: in its reduced value, or else on some rank. */
  private static Optional<Reason> gap(Answer own, Answer first, Function<Digits, Leeway> leeway) {
    double there = first.metric.samples().median();
    OptionalDouble outlier =
        leeway
            .apply(own.metric.digits().and(first.metric.digits()))
            .outlier(there, own.metric.samples());
    if (outlier.isPresent()) {
      return Optional.of(
          dependsOn(own, first, List.of(outlier.getAsDouble(), there), Optional.empty()));
    }
    if (own.metric.measure().is(Measure.Trait.REDUCED_ON_REQUEST)) {
      return Optional.empty();
    }
    ByRank mine = own.metric.onEachRank();
    ByRank theirs = first.metric.onEachRank();
    return new RankTest(leeway.apply(mine.digits().and(theirs.digits())))
        .worstOf(theirs.typical(), mine)
        .map(ranks -> dependsOn(own, first, List.of(), Optional.of(ranks)));
  }

  private static Reason dependsOn(
      Answer own, Answer first, List<Double> values, Optional<Reason.OnRanks> ranks) {
    return new Reason.DependsOn(
        own.id.differencesFrom(first.id), first.id.toString(), values, ranks);
  }

  /** One difference is told: that from the other case, which no approval mends. */
  private static MetricResult compareFields(Answer own, Answer first, Policy policy) {
    Difference difference =
        policy
            .fieldTest()
            .worstOf(first.result.field().orElseThrow(), own.metric.fields())
            .difference();
    if (difference.passes()) {
      return met(own.result, first);
    }
    Stream<Reason> reasons =
        Stream.concat(
            Stream.of(new Reason.FieldDiffers(difference, Optional.of(first.id.toString()))),
            own.result.reasons().stream()
                .filter(reason -> !(reason instanceof Reason.FieldDiffers)));
    return missed(
        own.result.because(reasons.toList()), dependsOn(own, first, List.of(), Optional.empty()));
  }

  private static MetricResult lacking(Answer first) {
    MetricResult there = first.result;
    Values.Before before =
        new Values.Before(
            there.samples().median(), Doubles.NONE, null, Breakdown.NONE, Optional.empty());
    return missed(
        there.with(new Values.Gone(before)).with(Checked.NOT).because(List.of()),
        new Reason.OnlyInOne(first.id.toString(), false));
  }

  private static MetricResult met(MetricResult result, Answer first) {
    Reason same = new Reason.SameAsIn(first.id.toString());
    return result
        .because(Stream.concat(result.reasons().stream(), Stream.of(same)).toList())
        .with(result.checked().acrossCases(Checked.Outcome.MET));
  }

  private static MetricResult missed(MetricResult result, Reason why) {
    return result
        .overruled(Verdict.CHANGED, why)
        .with(result.checked().acrossCases(Checked.Outcome.MISSED));
  }
}
