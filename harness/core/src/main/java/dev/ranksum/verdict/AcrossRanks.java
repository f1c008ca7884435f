package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Numbers;
import dev.ranksum.verdict.rule.DirectRule;
import dev.ranksum.verdict.rule.Ruling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks {@code same_across: ranks}: each case's results must agree with those of the first case
 * that differs from it only in its ranks.
 */
public final class AcrossRanks {
  private record Group(CaseId cases, MetricKey key) {}

  private record Reference(String caseId, double value, double resolution) {}

  private final Map<Group, Reference> references = new HashMap<>();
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
                  boolean wanted =
                      result.definition().kind() == Kind.RESULT
                          && result.current() != null
                          && (declared.contains(result.key())
                              || new Policy(criteria, result.key(), result.definition())
                                  .sameAcrossRanks());
                  return wanted ? compare(id, result) : result;
                }));
  }

  /** A line for each result that had no other case to be compared with. */
  public List<String> unchecked() {
    return references.entrySet().stream()
        .filter(entry -> !compared.contains(entry.getKey()))
        .map(
            entry ->
                entry.getValue().caseId()
                    + ": same_across was not checked for "
                    + entry.getKey().key()
                    + ", since no other number of ranks gave it.")
        .sorted()
        .toList();
  }

  private MetricResult compare(CaseId id, MetricResult result) {
    Group group = new Group(id.overRanks(), result.key());
    Reference reference =
        references.putIfAbsent(
            group,
            new Reference(id.toString(), result.samples().median(), result.detail().resolution()));
    if (reference == null) {
      return result;
    }
    compared.add(group);
    Ruling ruling =
        DirectRule.judge(
            result.definition(),
            reference.value(),
            result.samples(),
            result.band(),
            Math.max(reference.resolution(), result.detail().resolution()));
    if (ruling.verdict() == Verdict.PASSED) {
      return result.comparedAcrossRanks(true, "the same as in " + reference.caseId());
    }
    return result.comparedAcrossRanks(
        false,
        "it depends on the number of ranks: "
            + Numbers.exact(ruling.current())
            + " here, "
            + Numbers.exact(reference.value())
            + " in "
            + reference.caseId());
  }
}
