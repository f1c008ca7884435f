package dev.ranksum.verdict.check;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.metric.Kind;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks {@code same_across}: each case's results must agree with those of the first case that
 * differs from it only on the axes that are named.
 */
public final class AcrossCases {
  /** The cases that should agree when some axes are free. */
  private record Group(CaseId fixed, Set<String> free) {}

  private record First(CaseId id, MetricResult result) {}

  private final Map<Group, Map<MetricKey, First>> references = new HashMap<>();
  private final Map<Group, CaseId> leaders = new HashMap<>();
  private final Set<First> compared = Collections.newSetFromMap(new IdentityHashMap<>());

  private final List<Doubt> excused = new ArrayList<>();

  /** A result that is not red, and is not known to be the same across its cases. */
  public record Doubt(String caseId, MetricResult result) {}

  public List<MetricResult> check(
      CaseId id, Measured measured, List<MetricResult> results, Criteria criteria) {
    Map<MetricKey, Metric> metrics =
        measured.metrics().stream()
            .collect(toMap(Metric::key, metric -> metric, (one, other) -> one));
    Map<MetricKey, MetricResult> checked = new LinkedHashMap<>();
    for (MetricResult result : results) {
      checked.put(
          result.key(),
          result.kind() == Kind.RESULT && result.current() != null
              ? weighed(id, check(id, result, metrics.get(result.key()), criteria), criteria)
              : result);
    }
    for (Set<String> free : references.keySet().stream().map(Group::free).collect(toSet())) {
      references
          .getOrDefault(new Group(id.over(free), free), Map.of())
          .forEach(
              (key, first) -> {
                if (first.result.field().isPresent() && !checked.containsKey(key)) {
                  compared.add(first);
                  checked.put(key, weighed(id, lacking(first), criteria));
                }
              });
    }
    return Importance.mostFirst(checked.values().stream());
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

  private MetricResult check(
      CaseId id, MetricResult result, @Nullable Metric metric, Criteria criteria) {
    Policy policy = policyOf(result, criteria);
    Set<String> free = new HashSet<>(policy.sameAcross());
    free.addAll(metric == null ? Set.of() : metric.measure().sameAcross());
    // A project's defaults may name an axis that only its other scenarios have.
    free.removeIf(axis -> !axis.equals(CaseId.RANKS) && !id.axes().containsKey(axis));
    if (free.isEmpty()) {
      return result;
    }
    Group group = new Group(id.over(free), free);
    CaseId leader = leaders.computeIfAbsent(group, unused -> id);
    First own = new First(id, result);
    First first =
        references
            .computeIfAbsent(group, unused -> new LinkedHashMap<>())
            .putIfAbsent(result.key(), own);
    if (first == null) {
      if (leader.equals(id) || result.field().isEmpty()) {
        return result;
      }
      compared.add(own);
      return missed(result, new Reason.OnlyInOne(leader.toString(), true));
    }
    compared.add(first);
    return first.result.field().isPresent() && metric != null && !metric.fields().isEmpty()
        ? compareFields(id, result, metric, first, policy)
        : compare(id, result, first, policy);
  }

  private MetricResult compare(CaseId id, MetricResult result, First first, Policy policy) {
    double there = first.result.samples().median();
    double resolution =
        policy.allowsNothing()
            ? 0
            : Math.max(first.result.standard().resolution(), result.standard().resolution());
    OptionalDouble outlier = new Leeway(result.band(), resolution).outlier(there, result.samples());
    if (outlier.isEmpty()
        && new Leeway(result.band(), 0).outlier(there, result.samples()).isPresent()
        && resolution > 0) {
      excused.add(new Doubt(id.toString(), result));
    }
    return outlier.isEmpty()
        ? met(result, first)
        : missed(
            result,
            new Reason.DependsOn(
                id.differencesFrom(first.id),
                first.id.toString(),
                List.of(outlier.getAsDouble(), there)));
  }

  /** One difference is told: that from the other case, which no approval mends. */
  private static MetricResult compareFields(
      CaseId id, MetricResult result, Metric metric, First first, Policy policy) {
    Difference difference =
        policy
            .fieldTest()
            .worstOf(first.result.field().orElseThrow(), metric.fields())
            .difference();
    if (difference.passes()) {
      return met(result, first);
    }
    Reason depends =
        new Reason.DependsOn(id.differencesFrom(first.id), first.id.toString(), List.of());
    Stream<Reason> reasons =
        Stream.concat(
            Stream.of(new Reason.FieldDiffers(difference, Optional.of(first.id.toString()))),
            result.reasons().stream().filter(reason -> !(reason instanceof Reason.FieldDiffers)));
    return missed(result.because(reasons.toList()), depends);
  }

  private static MetricResult lacking(First first) {
    MetricResult there = first.result;
    Values.Before before =
        new Values.Before(
            there.samples().median(), Doubles.NONE, null, Breakdown.NONE, Optional.empty());
    return missed(
        there.with(new Values.Gone(before)).with(Checked.NOT).because(List.of()),
        new Reason.OnlyInOne(first.id.toString(), false));
  }

  private static MetricResult met(MetricResult result, First first) {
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
