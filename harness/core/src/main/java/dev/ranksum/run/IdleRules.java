package dev.ranksum.run;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.verdict.Policy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds tolerance rules that apply to nothing, which are mostly misspelt. */
final class IdleRules {
  private IdleRules() {}

  /** A rule is only reported if every case that has it was measured. */
  static List<String> of(Plan plan, List<CaseResult> results) {
    Map<String, CaseResult> byId = new HashMap<>();
    results.forEach(result -> byId.put(result.id(), result));
    Map<String, Tolerance> idle = new LinkedHashMap<>();
    Set<String> excused = new HashSet<>();
    for (Case wanted : plan.all()) {
      CaseResult result = byId.get(wanted.id().toString());
      for (Tolerance rule : wanted.tolerances()) {
        boolean inherited = !rule.place().startsWith(wanted.file());
        if (excused.contains(rule.place())
            || result == null
            || result.metrics().isEmpty()
            || (inherited && !plan.coversProject())
            || applies(rule, result)) {
          excused.add(rule.place());
        } else {
          idle.put(rule.place(), rule);
        }
      }
    }
    idle.keySet().removeAll(excused);
    return Stream.concat(
            idle.values().stream().map(IdleRules::warning),
            plan.coversProject() ? idleLimits(plan, results) : Stream.empty())
        .toList();
  }

  /**
   * A scenario's own limit fails its case if it matches nothing. One that all inherit need only
   * match somewhere.
   */
  private static Stream<String> idleLimits(Plan plan, List<CaseResult> results) {
    Map<String, Tolerance.Selector> inherited = new TreeMap<>();
    plan.all().stream()
        .flatMap(wanted -> wanted.limits().stream())
        .filter(Limit::inherited)
        .forEach(limit -> inherited.put(limit.place(), limit.selector()));
    return inherited.entrySet().stream()
        .filter(
            limit ->
                results.stream()
                    .noneMatch(
                        result ->
                            result.metrics().stream()
                                .anyMatch(
                                    metric ->
                                        limit
                                            .getValue()
                                            .matches(result.id(), metric.key(), metric.kind()))))
        .map(
            limit ->
                limit.getKey()
                    + ": this limit matches no metric, and so holds nothing. Check its names.");
  }

  private static String warning(Tolerance rule) {
    return rule.place()
        + (rule.sameAcross().isEmpty()
            ? ": this tolerance matches no metric. Check its names and its unit; for an exact metric it must name the measure or the kind."
            : ": this tolerance matches no result, so its same_across holds nothing. Check its names, or collect the metric with kind: result.");
  }

  private static boolean applies(Tolerance rule, CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> rule.sameAcross().isEmpty() || metric.kind() == Kind.RESULT)
        .anyMatch(metric -> Policy.applies(rule, result.id(), metric.key(), metric.definition()));
  }
}
