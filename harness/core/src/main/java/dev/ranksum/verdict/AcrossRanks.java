package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.verdict.rule.Leeway;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * Checks {@code same_across: ranks}: each case's results must agree with those of the first case
 * that differs from it only in its ranks.
 */
public final class AcrossRanks {
  private record Group(CaseId cases, MetricKey key) {}

  private record First(String caseId, double value, double resolution) {}

  private final Map<Group, First> references = new HashMap<>();
  private final Set<Group> compared = new HashSet<>();

  public List<MetricResult> check(
      CaseId id, Measured measured, List<MetricResult> results, Criteria criteria) {
    Set<MetricKey> declared =
        measured.metrics().stream()
            .filter(metric -> metric.measure().sameAcrossRanks())
            .map(Metric::key)
            .collect(toSet());
    return Importance.mostFirst(
        results.stream()
            .map(
                result -> {
                  if (result.kind() != Kind.RESULT || result.current() == null) {
                    return result;
                  }
                  Policy policy =
                      new Policy(criteria, result.key(), result.role(), result.definition());
                  return declared.contains(result.key()) || policy.sameAcrossRanks()
                      ? compare(id, result, policy)
                      : result;
                }));
  }

  /** A result that had no other case to be compared with. */
  public record Unchecked(String caseId, MetricKey key) {}

  public List<Unchecked> unchecked() {
    return references.entrySet().stream()
        .filter(entry -> !compared.contains(entry.getKey()))
        .map(entry -> new Unchecked(entry.getValue().caseId(), entry.getKey().key()))
        .toList();
  }

  private MetricResult compare(CaseId id, MetricResult result, Policy policy) {
    Group group = new Group(id.overRanks(), result.key());
    First reference =
        references.putIfAbsent(
            group,
            new First(id.toString(), result.samples().median(), result.standard().resolution()));
    if (reference == null) {
      return result;
    }
    compared.add(group);
    OptionalDouble outlier =
        new Leeway(
                result.band(),
                policy.allowsNothing()
                    ? 0
                    : Math.max(reference.resolution(), result.standard().resolution()))
            .outlier(reference.value(), result.samples());
    return outlier.isEmpty()
        ? result
            .overruled(result.verdict(), new Reason.SameAsIn(reference.caseId()))
            .with(MetricResult.AcrossCases.SAME)
        : result
            .overruled(
                Verdict.CHANGED,
                new Reason.DependsOnRanks(
                    outlier.getAsDouble(), reference.value(), reference.caseId()))
            .with(MetricResult.AcrossCases.DIFFERENT);
  }
}
