package dev.ranksum.run.cases;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.compare.Comparison;
import dev.ranksum.experiment.BaseFailed;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Reason;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.BaseCase;
import dev.ranksum.text.Words;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.CaseEvidence;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Rerun;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** For counts whose baseline is from other tools, counts the approved revision with today's. */
record ToolsRerun(Experiment experiment, BuiltSide own, Bases bases, Criteria criteria) {
  CaseEvidence addTo(CaseEvidence evidence, BaselineStore.Loaded loaded) throws IOException {
    Set<MetricKey> open = Rerun.Purpose.RECOUNT.openIn(evidence.first());
    if (open.isEmpty()) {
      return evidence;
    }
    Map<Approval, List<BaselineMetric>> byApproval =
        loaded.baseline().byKey().values().stream()
            .filter(line -> line.definition().basis() != null && line.approval().isPresent())
            .collect(
                groupingBy(
                    line -> line.approval().orElseThrow(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    CaseEvidence all = evidence;
    for (Map.Entry<Approval, List<BaselineMetric>> lines : byApproval.entrySet()) {
      Set<MetricKey> keys = lines.getValue().stream().map(BaselineMetric::key).collect(toSet());
      Scope scope =
          lines.getValue().get(0).definition().portable()
              ? new Scope.Portable()
              : loaded.onTestbed().scope();
      if (!Collections.disjoint(open, keys)) {
        all = addTo(all, keys, new ApprovedCode(bases, own.wanted()).of(lines.getKey(), scope));
      }
    }
    return all;
  }

  private CaseEvidence addTo(CaseEvidence evidence, Set<MetricKey> keys, List<Base> approved)
      throws IOException {
    String obstacle = "it is not in this clone of the project";
    for (Base base : approved) {
      String name = base.checkout().name();
      for (BaseCase baseCase : base.casesFor(own.wanted())) {
        if (!baseCase.programs().isEmpty()) {
          obstacle = name + " lacks " + Words.some(baseCase.programs(), 3);
          continue;
        }
        try {
          experiment.tell("counting " + name + " with today's tools");
          Evidence counted =
              new Comparison(Approved.NOTHING, criteria.only(Kind.EXACT), false)
                  .between(experiment, own, experiment.buildBase(baseCase.theirs(), name, name));
          return evidence.and(new Rerun(Rerun.Purpose.RECOUNT, name, "", counted, keys, keys));
        } catch (BaseFailed e) {
          obstacle = "on " + name + " " + e.clause();
        }
      }
    }
    Reason why = new Reason.NotRecounted(obstacle);
    return evidence.and(keys.stream().collect(toMap(key -> key, key -> why)));
  }
}
