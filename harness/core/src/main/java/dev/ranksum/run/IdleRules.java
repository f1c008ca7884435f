package dev.ranksum.run;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.shard.IdleRule;
import dev.ranksum.verdict.LimitCheck;
import dev.ranksum.verdict.Policy;
import java.util.HashMap;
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
 * @param sentences about those that are idle whatever other shards find
 * @param inThisShard about those that are idle unless a case of another shard has a use for them
 */
record IdleRules(List<String> sentences, List<String> inThisShard) {
  List<Problem> problems() {
    return sentences.stream()
        .map(IdleRule::of)
        .filter(problem -> problem.exitCode() != ExitCode.OK)
        .toList();
  }

  List<String> warnings() {
    return sentences.stream()
        .filter(sentence -> IdleRule.of(sentence).exitCode() == ExitCode.OK)
        .toList();
  }

  static IdleRules of(Plan plan, List<CaseResult> results) {
    Set<CaseId> elsewhere = plan.elsewhere().stream().map(Case::id).collect(toSet());
    boolean allMeasured = results.stream().noneMatch(result -> result.metrics().isEmpty());
    List<String> limits =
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
  private static Stream<String> idleTolerances(
      Plan plan, List<CaseResult> results, Set<CaseId> elsewhere) {
    Map<String, CaseResult> byId = new HashMap<>();
    results.forEach(result -> byId.put(result.id(), result));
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
    return idle.values().stream().map(IdleRules::warning);
  }

  /**
   * A scenario's own limit fails its case if it matches nothing. One that all inherit need only
   * match somewhere.
   */
  private static Stream<String> idleLimits(Plan plan, List<CaseResult> results) {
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
                limit.getKey()
                    + ": this limit matches no metric, and so "
                    + IdleRule.HOLDS_NOTHING
                    + ". Check its names.");
  }

  private static String warning(Tolerance rule) {
    return rule.place()
        + (rule.sameAcross().isEmpty()
            ? ": this tolerance matches no metric. Check its names and its unit; for an exact metric it must name the measure or the kind."
            : ": this tolerance matches no result, so its same_across "
                + IdleRule.HOLDS_NOTHING
                + ". Check its names, or collect the metric with kind: result.");
  }

  private static boolean applies(Tolerance rule, CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> rule.sameAcross().isEmpty() || metric.kind() == Kind.RESULT)
        .anyMatch(metric -> Policy.applies(rule, result.id(), metric.key(), metric.definition()));
  }
}
