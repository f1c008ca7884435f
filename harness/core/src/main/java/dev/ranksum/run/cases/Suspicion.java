package dev.ranksum.run.cases;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Measurement;
import dev.ranksum.experiment.OtherSideFailed;
import dev.ranksum.experiment.Sampling;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.Counterpart;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Confirmation;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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
    Provenance approved = loaded.baseline().onTestbed().ran();
    List<Provenance.Difference> differences =
        approved.isKnown()
            ? Recipe.provenance(own).changesSince(approved)
            : changedTools(loaded.onTestbed());
    boolean open = differences.isEmpty() || suspects.stream().anyMatch(metric -> !metric.red());
    if (open && bases.confirms() && own.wanted().schedule().max() >= Defaults.FEWEST_SAMPLES) {
      try {
        return confirm(stored, suspects, loaded, differences);
      } catch (Checkouts.Unavailable | OtherSideFailed e) {
        notes.warn(
            "a slowdown could not be confirmed by an interleaved run, and is judged by the stored baseline alone: "
                + e.getMessage()
                + ".");
      }
    }
    return stored.judgedAs(Confirmation.naming(differences, stored.metrics()));
  }

  /** A baseline that does not say what ran still names its tools. */
  private List<Provenance.Difference> changedTools(BaselineFile file) {
    Approval approval = file.approved();
    return approval == null
        ? List.of()
        : new Provenance(Recipe.software(own.tools()))
            .changesSince(new Provenance(Recipe.software(approval.tools())));
  }

  private Case approvedCase(Base base, List<MetricResult> suspects, Baseline.Part timings)
      throws IOException {
    for (Counterpart counterpart : base.counterpartsOf(own.wanted())) {
      Set<MetricKey> measured = measuredWith(counterpart.theirs(), timings);
      if (suspects.stream().map(MetricResult::key).anyMatch(measured::contains)) {
        return counterpart.theirs();
      }
    }
    throw new Checkouts.Unavailable(
        "commit "
            + base.checkout().name()
            + ", which last changed its baseline, does not have the files and commands that were approved");
  }

  private Set<MetricKey> measuredWith(Case theirs, Baseline.Part timings) throws IOException {
    String inputs = bases.fingerprints().of(theirs);
    return timings.metrics().stream()
        .filter(line -> inputs.equals(line.inputs()))
        .map(BaselineMetric::key)
        .collect(toSet());
  }

  private Measurement confirm(
      Measurement stored,
      List<MetricResult> suspects,
      BaselineStore.Loaded loaded,
      List<Provenance.Difference> sinceApproval)
      throws IOException {
    Base base = bases.thatApproved(loaded.onTestbed());
    String name = base.checkout().name();
    Baseline.Part timings = loaded.baseline().onTestbed();
    Case theirs = approvedCase(base, suspects, timings);
    Set<MetricKey> settleable = measuredWith(theirs, timings);
    experiment.tell("confirming a slowdown against " + name);
    Experiment.Partner partner = experiment.buildPartner(theirs, name, name);
    List<Provenance.Difference> differences =
        sinceApproval.isEmpty()
            ? Recipe.provenance(own).changesSince(Recipe.provenance(partner.side()))
            : sinceApproval;
    try (Sampling sampling = experiment.occupy(own, Optional.of(partner))) {
      Measurement paired =
          sampling.timeInTurns(new Baseline(Baseline.Part.EMPTY, timings, null), criteria);
      List<MetricResult> settled =
          Confirmation.settle(
              stored.metrics(),
              paired.metrics(),
              metric ->
                  settleable.contains(metric.key())
                      && (differences.isEmpty() || metric.verdict().isRed()),
              name);
      return new Measurement(
          Confirmation.naming(differences, settled),
          paired.measured(),
          stored.notes(),
          paired.disturbed());
    }
  }
}
