package dev.ranksum.run.cases;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Measurement;
import dev.ranksum.experiment.OtherSideFailed;
import dev.ranksum.experiment.Sampling;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Confirmation;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Follows up a slowdown that a stored baseline suggests, by an interleaved run beside the revision
 * that was approved. That run cancels all that its sides share, so it can clear the suspicion only
 * if what runs is what was approved. It can always prove it.
 */
record Suspicion(
    Experiment experiment, BuiltSide own, Bases bases, Criteria criteria, CaseNotes notes) {
  Measurement followUp(Measurement stored, BaselineStore.Loaded loaded) throws IOException {
    List<MetricResult> suspects =
        stored.metrics().stream()
            .filter(metric -> metric.against().isEmpty() && Confirmation.suggestsSlowdown(metric))
            .toList();
    if (suspects.isEmpty()) {
      return stored;
    }
    Map<MetricKey, BaselineMetric> lines = loaded.baseline().byKey();
    Provenance today = Recipe.provenance(own);
    Map<MetricKey, List<Provenance.Difference>> differences = new HashMap<>();
    suspects.forEach(
        metric -> differences.put(metric.key(), sinceApproval(today, lineOf(metric.key(), lines))));
    boolean open =
        differences.containsValue(List.of()) || suspects.stream().anyMatch(metric -> !metric.red());
    if (open && bases.confirms() && own.wanted().schedule().max() >= Defaults.FEWEST_SAMPLES) {
      try {
        return confirm(stored, loaded, differences);
      } catch (Checkouts.Unavailable | OtherSideFailed e) {
        notes.warn(
            "a slowdown could not be confirmed by an interleaved run, and is judged by the stored baseline alone: "
                + e.getMessage()
                + ".");
      }
    }
    return stored.judgedAs(naming(differences, stored.metrics()));
  }

  /** A rate may be held to the line of its fastest rank. */
  private static Optional<BaselineMetric> lineOf(
      MetricKey key, Map<MetricKey, BaselineMetric> lines) {
    return Optional.ofNullable(lines.getOrDefault(key, lines.get(key.reducedBy(Reduce.MAX))));
  }

  /** A line that does not say what ran still names its tools. */
  private List<Provenance.Difference> sinceApproval(
      Provenance today, Optional<BaselineMetric> line) {
    return line.map(BaselineMetric::ran)
        .filter(Provenance::isKnown)
        .map(today::changesSince)
        .or(
            () ->
                line.flatMap(BaselineMetric::approval)
                    .map(
                        approval ->
                            new Provenance(Recipe.software(own.tools()))
                                .changesSince(new Provenance(Recipe.software(approval.tools())))))
        .orElse(List.of());
  }

  private static List<MetricResult> naming(
      Map<MetricKey, List<Provenance.Difference>> differences, List<MetricResult> metrics) {
    return metrics.stream()
        .flatMap(
            metric ->
                Confirmation.naming(
                    differences.getOrDefault(metric.key(), List.of()), List.of(metric))
                    .stream())
        .toList();
  }

  private Measurement confirm(
      Measurement stored,
      BaselineStore.Loaded loaded,
      Map<MetricKey, List<Provenance.Difference>> sinceApproval)
      throws IOException {
    ApprovedCode.Timed approved =
        new ApprovedCode(bases, own.wanted()).ofTimings(sinceApproval.keySet(), loaded);
    String name = approved.name();
    Baseline.Part timings = loaded.baseline().onTestbed();
    experiment.tell("confirming a slowdown against " + name);
    Experiment.Partner partner = experiment.buildPartner(approved.theirs(), name, name);
    List<Provenance.Difference> betweenSides =
        Recipe.provenance(own).changesSince(Recipe.provenance(partner.side()));
    Map<MetricKey, List<Provenance.Difference>> differences = new HashMap<>(sinceApproval);
    differences.replaceAll((key, known) -> known.isEmpty() ? betweenSides : known);
    try (Sampling sampling = experiment.occupy(own, Optional.of(partner))) {
      Measurement paired =
          sampling.timeInTurns(new Baseline(Baseline.Part.EMPTY, timings, null), criteria);
      List<MetricResult> settled =
          Confirmation.settle(
              stored.metrics(),
              paired.metrics().stream()
                  .filter(
                      metric ->
                          approved.timings().contains(metric.key())
                              && (List.of().equals(differences.get(metric.key()))
                                  || metric.verdict().isRed())),
              metric -> Confirmation.confirmed(metric, name));
      return new Measurement(
          naming(differences, settled),
          paired.measured(),
          stored.notes(),
          stored.leftOut(),
          paired.disturbed());
    }
  }
}
