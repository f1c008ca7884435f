package dev.ranksum.run.cases;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Measurement;
import dev.ranksum.experiment.OtherSideFailed;
import dev.ranksum.experiment.Sampling;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.Counterpart;
import dev.ranksum.text.Words;
import dev.ranksum.verdict.Confirmation;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Judges counts whose baseline is from other tools. It counts the approved revision again with
 * today's tools, and holds them to that.
 */
record Recount(Experiment experiment, BuiltSide own, Bases bases, Criteria criteria) {
  Measurement followUp(Measurement stored, BaselineStore.Loaded loaded) throws IOException {
    Set<MetricKey> open =
        stored.metrics().stream()
            .filter(metric -> metric.against().isEmpty() && Confirmation.needsRecount(metric))
            .map(MetricResult::key)
            .collect(toSet());
    if (open.isEmpty()) {
      return stored;
    }
    Map<Approval, List<BaselineMetric>> byApproval =
        loaded.baseline().byKey().values().stream()
            .filter(line -> open.contains(line.key()) && line.approval().isPresent())
            .collect(
                groupingBy(
                    line -> line.approval().orElseThrow(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<MetricResult> metrics = stored.metrics();
    for (Map.Entry<Approval, List<BaselineMetric>> lines : byApproval.entrySet()) {
      Scope scope =
          lines.getValue().get(0).definition().portable()
              ? new Scope.Portable()
              : loaded.onTestbed().scope();
      metrics =
          settle(
              metrics,
              lines.getValue().stream().map(BaselineMetric::key).collect(toSet()),
              new ApprovedCode(bases, own.wanted()).of(lines.getKey(), scope));
    }
    return stored.judgedAs(metrics);
  }

  private List<MetricResult> settle(
      List<MetricResult> metrics, Set<MetricKey> keys, List<Base> approved) throws IOException {
    String obstacle = "it is not in this clone of the project";
    for (Base base : approved) {
      String name = base.checkout().name();
      for (Counterpart counterpart : base.counterpartsOf(own.wanted())) {
        if (!counterpart.programs().isEmpty()) {
          obstacle = name + " lacks " + Words.some(counterpart.programs(), 3);
          continue;
        }
        try {
          return Confirmation.settle(
              metrics,
              beside(counterpart.theirs(), name).stream()
                  .filter(metric -> keys.contains(metric.key())),
              metric -> Optional.of(new Reason.Recounted(name)));
        } catch (OtherSideFailed e) {
          obstacle = "on " + name + " " + e.clause();
        }
      }
    }
    Reason why = new Reason.NotRecounted(obstacle);
    return metrics.stream()
        .map(
            metric ->
                keys.contains(metric.key()) ? metric.overruled(metric.verdict(), why) : metric)
        .toList();
  }

  private List<MetricResult> beside(Case theirs, String name) throws IOException {
    experiment.tell("counting " + name + " with today's tools");
    try (Sampling sampling =
        experiment.occupy(own, Optional.of(experiment.buildPartner(theirs, name, name)))) {
      return sampling.inTurns(Baseline.NONE, Map.of(), criteria.only(Kind.EXACT)).metrics();
    }
  }
}
