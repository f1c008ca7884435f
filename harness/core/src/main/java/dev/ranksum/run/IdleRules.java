package dev.ranksum.run;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.verdict.LimitCheck;
import dev.ranksum.verdict.Policy;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The tolerance rules and limits that apply to nothing, which are mostly misspelt.
 *
 * @param problems those that are idle whatever other shards find
 * @param inThisShard those that are idle unless a case of another shard has a use for them
 */
record IdleRules(List<Problem> problems, List<Problem> inThisShard) {
  static IdleRules of(Plan plan, List<CaseResult> results) {
    Set<CaseId> elsewhere = plan.elsewhere().stream().map(Case::id).collect(toSet());
    boolean allMeasured = results.stream().noneMatch(result -> result.metrics().isEmpty());
    List<Problem> limits =
        plan.coversProject() && allMeasured ? idleLimits(plan, results).toList() : List.of();
    return new IdleRules(
        Stream.concat(
                idleTolerances(plan, results, Set.of()),
                elsewhere.isEmpty() ? limits.stream() : Stream.empty())
            .toList(),
        Stream.concat(idleTolerances(plan, results, elsewhere), limits.stream()).toList());
  }

  /**
   * A rule is only reported if every case that has it was measured, or is left to another shard.
   */
  private static Stream<Problem> idleTolerances(
      Plan plan, List<CaseResult> results, Set<CaseId> elsewhere) {
    Map<String, CaseResult> byId = results.stream().collect(toMap(CaseResult::id, one -> one));
    Map<String, Tolerance> idle = new LinkedHashMap<>();
    Set<String> excused = new HashSet<>();
    for (Case wanted : plan.all()) {
      CaseResult result = byId.get(wanted.id().toString());
      for (Tolerance rule : wanted.tolerances()) {
        if (excused.contains(rule.place())) {
          continue;
        }
        boolean inherited = !rule.place().startsWith(wanted.file());
        boolean mayApply =
            result == null
                ? !elsewhere.contains(wanted.id())
                : result.metrics().isEmpty() || applies(rule, result);
        if (mayApply || (inherited && !plan.coversProject())) {
          excused.add(rule.place());
        } else {
          idle.put(rule.place(), rule);
        }
      }
    }
    idle.keySet().removeAll(excused);
    return idle.values().stream().map(IdleRules::problem);
  }

  /**
   * A scenario's own limit fails its case if it matches nothing. One that all inherit need only
   * match somewhere.
   */
  private static Stream<Problem> idleLimits(Plan plan, List<CaseResult> results) {
    Map<String, Tolerance.Selector> inherited = new TreeMap<>();
    plan.all().stream()
        .flatMap(wanted -> wanted.limits().stream())
        .filter(limit -> limit.inherited() && !LimitCheck.asksForNoCall(limit))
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
                Problem.idleRule(
                    true,
                    limit.getKey()
                        + ": this limit matches no metric, and so holds nothing. Check its names."));
  }

  private static Problem problem(Tolerance rule) {
    return Problem.idleRule(
        !rule.sameAcross().isEmpty(),
        rule.place()
            + (rule.sameAcross().isEmpty()
                ? ": this tolerance matches no metric. Check its names and its unit; for an exact metric it must name the measure or the kind."
                : ": this tolerance matches no result, so its same_across holds nothing. Check its names, or collect the metric with kind: result."));
  }

  private static boolean applies(Tolerance rule, CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> rule.sameAcross().isEmpty() || metric.kind() == Kind.RESULT)
        .anyMatch(metric -> Policy.applies(rule, result.id(), metric.key(), metric.definition()));
  }
}
