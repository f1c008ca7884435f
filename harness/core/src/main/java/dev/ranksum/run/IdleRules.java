package dev.ranksum.run;

import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.verdict.Policy;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds tolerance rules that apply to nothing, which are mostly misspelt. */
final class IdleRules {
  private IdleRules() {}

  /** A rule is only reported if every case that has it was measured. */
  static List<String> of(Plan plan, List<CaseResult> results) {
    Map<String, CaseResult> byId = new HashMap<>();
    results.forEach(result -> byId.put(result.id(), result));
    Set<String> idle = new LinkedHashSet<>();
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
          idle.add(rule.place());
        }
      }
    }
    idle.removeAll(excused);
    return idle.stream()
        .map(
            place ->
                place
                    + ": this tolerance matches no metric. Check its names and its unit; for an exact metric it must name the measure or the kind.")
        .toList();
  }

  private static boolean applies(Tolerance rule, CaseResult result) {
    return result.metrics().stream()
        .anyMatch(metric -> Policy.applies(rule, result.id(), metric.key(), metric.definition()));
  }
}
