package dev.ranksum.run.cases;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Measurement;
import dev.ranksum.experiment.OtherSideFailed;
import dev.ranksum.experiment.Sampling;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.explain.Explanation;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Confirmation;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Measures and judges one case that is built: against its baseline, against another revision, or
 * the one and then the other.
 */
record Trial(
    Experiment experiment, BuiltSide own, Bases bases, Criteria criteria, CaseNotes notes) {
  CaseOutcome.Judged judge() throws IOException {
    Optional<Experiment.Partner> partner = partnerOfRun();
    String testbed;
    BaselineStore.Loaded loaded;
    Measurement measurement;
    try (Sampling sampling = experiment.occupy(own, partner)) {
      testbed = notes.runsOn(sampling.machine(), experiment.runtimeTools());
      loaded = bases.store().load(criteria.caseId(), testbed);
      measurement = measure(sampling, withKnownEfficiencies(loaded.baseline()));
    }
    if (bases.against().isEmpty()
        && bases.confirm()
        && own.wanted().schedule().max() >= Defaults.FEWEST_SAMPLES
        && measurement.metrics().stream().anyMatch(Confirmation::suggestsSlowdown)) {
      measurement = confirm(measurement, loaded);
    }
    List<String> known = bases.testbedsOf(own.wanted());
    return new CaseOutcome.Judged(
        measurement,
        criteria,
        loaded.files(),
        known.isEmpty() || known.contains(testbed)
            ? Optional.empty()
            : Optional.of(new Explanation.OtherTestbeds(testbed, known)));
  }

  /** The side that {@code --against} names, which is built before the wait for a machine. */
  private Optional<Experiment.Partner> partnerOfRun() throws IOException {
    try {
      return bases.against().isPresent()
          ? Optional.of(partnerAt(bases.against().get()))
          : Optional.empty();
    } catch (OtherSideFailed e) {
      giveUpPartner(e);
      return Optional.empty();
    }
  }

  private Experiment.Partner partnerAt(Checkouts.Checkout revision) throws IOException {
    Case theirs = own.wanted().builtFrom(revision.root());
    return experiment.buildPartner(
        theirs,
        revision.name(),
        revision.commit() != null ? revision.commit() : "files-" + bases.fingerprints().of(theirs));
  }

  private Baseline withKnownEfficiencies(Baseline baseline) {
    if (!experiment.lacksScalingReference()) {
      return baseline;
    }
    notes.warn("its efficiency is not judged, since the case with the fewest ranks has not run.");
    return baseline.without(Metric.SCALING);
  }

  private Measurement measure(Sampling sampling, Baseline baseline) throws IOException {
    try {
      return sampling.inTurns(baseline, criteria);
    } catch (OtherSideFailed e) {
      giveUpPartner(e);
      return sampling.alone(baseline, criteria);
    }
  }

  private void giveUpPartner(OtherSideFailed cause) {
    notes.warn(
        "it is judged against its stored baseline alone, since on "
            + bases.against().orElseThrow().name()
            + " "
            + cause.getMessage()
            + ".");
  }

  /**
   * Settles a suspected slowdown beside the code that the baseline was approved with. Where that
   * cannot be had, the stored rule's verdict stands.
   */
  private Measurement confirm(Measurement stored, BaselineStore.Loaded loaded) throws IOException {
    try {
      Checkouts.Checkout approved = bases.checkouts().thatApproved(loaded.onTestbed().path());
      String inputs = bases.fingerprints().of(own.wanted().builtFrom(approved.root()));
      Set<MetricKey> settleable =
          loaded.baseline().onTestbed().metrics().stream()
              .filter(line -> inputs.equals(line.inputs()))
              .map(BaselineMetric::key)
              .collect(toSet());
      if (stored.metrics().stream()
          .noneMatch(
              metric ->
                  Confirmation.suggestsSlowdown(metric) && settleable.contains(metric.key()))) {
        throw new Checkouts.Unavailable(
            "commit "
                + approved.name()
                + ", which last changed its baseline, does not have the files and commands that were approved");
      }
      experiment.tell("confirming a slowdown against " + approved.name());
      try (Sampling sampling = experiment.occupy(own, Optional.of(partnerAt(approved)))) {
        Measurement paired = sampling.inTurns(Baseline.NONE, criteria);
        return paired.judgedAs(
            Confirmation.settle(stored.metrics(), paired.metrics(), settleable, approved.name()));
      }
    } catch (Checkouts.Unavailable | OtherSideFailed e) {
      notes.warn(
          "a slowdown could not be confirmed by an interleaved run, and is judged by the stored baseline alone: "
              + e.getMessage()
              + ".");
      return stored;
    }
  }
}
