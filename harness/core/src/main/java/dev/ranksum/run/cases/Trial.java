package dev.ranksum.run.cases;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Measurement;
import dev.ranksum.experiment.OtherSideFailed;
import dev.ranksum.experiment.Sampling;
import dev.ranksum.experiment.inspect.Installed;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.explain.Remark;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.Counterpart;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Measures and judges one case that is built: against its baseline, and against the run's base if
 * it has one.
 */
record Trial(
    Experiment experiment, BuiltSide own, Bases bases, Criteria criteria, CaseNotes notes) {
  /** The base's side of the case, built. */
  private record Rival(Base base, Counterpart counterpart, Experiment.Partner partner) {}

  CaseOutcome.Judged judge() throws IOException {
    List<Counterpart> counterparts =
        bases.against().isPresent() ? bases.against().get().rivalsOf(own.wanted()) : List.of();
    for (int i = 0; i < counterparts.size(); i++) {
      boolean last = i == counterparts.size() - 1;
      try {
        return judge(Optional.of(buildRival(counterparts.get(i))), last);
      } catch (OtherSideFailed e) {
        if (last) {
          giveUpRival(e);
        }
      }
    }
    return judge(Optional.empty(), true);
  }

  /** If the last rival fails, the case goes on alone, on the machine that it has waited for. */
  private CaseOutcome.Judged judge(Optional<Rival> built, boolean last) throws IOException {
    Optional<Rival> rival = built;
    String testbed;
    BaselineStore.Loaded loaded;
    Baseline baseline;
    Measurement measurement;
    try (Sampling sampling = experiment.occupy(own, rival.map(Rival::partner))) {
      testbed = notes.runsOn(sampling.machine(), experiment.runtimeTools());
      loaded = bases.store().load(own.wanted(), testbed);
      baseline = withKnownEfficiencies(loaded.baseline());
      try {
        measurement =
            rival.isEmpty()
                ? sampling.alone(baseline, criteria)
                : inTurns(sampling, rival.get().base(), baseline, testbed);
      } catch (OtherSideFailed e) {
        if (!last) {
          throw e;
        }
        giveUpRival(e);
        rival = Optional.empty();
        measurement = sampling.alone(baseline, criteria);
      }
    }
    if (rival.isPresent()) {
      remarkOn(rival.get(), measurement.metrics(), baseline);
    }
    measurement = new Recount(experiment, own, bases, criteria).followUp(measurement, loaded);
    measurement =
        new Suspicion(experiment, own, bases, criteria, notes).followUp(measurement, loaded);
    List<String> known = bases.testbedsOf(own.wanted());
    if (!known.isEmpty() && !known.contains(testbed)) {
      notes.remark(new Remark.OtherTestbeds(testbed, known));
      measurement =
          new OtherTestbed(experiment, own, bases, criteria, notes).followUp(measurement, known);
    }
    if (rival.isEmpty()
        && bases.against().filter(base -> !base.predates(own.wanted())).isPresent()) {
      remarkUnheld(
          measurement.metrics(),
          metric -> metric.verdict() == Verdict.NEW,
          "the base cannot be run and there is no baseline. Mend the base, name another one, or approve this run");
    }
    return new CaseOutcome.Judged(measurement, criteria, loaded.files());
  }

  private void remarkUnheld(
      List<MetricResult> metrics, Predicate<MetricResult> unheld, String why) {
    List<MetricKey> keys =
        metrics.stream().filter(MetricResult::gated).filter(unheld).map(MetricResult::key).toList();
    if (!keys.isEmpty()) {
      notes.remark(new Remark.Unheld(keys, why));
    }
  }

  private Measurement inTurns(Sampling sampling, Base base, Baseline baseline, String testbed)
      throws IOException {
    Baseline theirs = base.baselineOf(own.wanted(), testbed, baseline);
    Allowances allowances = new Allowances(baseline, theirs);
    notes.baseAccepted(allowances.theirs());
    Measurement measurement =
        sampling.inTurns(
            baseline.carrying(allowances.lasting(testbed, this::fingerprint)),
            theirs.byKey(),
            criteria);
    allowances.lapsed(measurement.metrics()).ifPresent(notes::warn);
    return measurement;
  }

  private String fingerprint() {
    try {
      return bases.fingerprints().of(own.wanted());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** It is built before the wait for a machine. */
  private Rival buildRival(Counterpart counterpart) throws IOException {
    Base base = bases.against().orElseThrow();
    Checkouts.Checkout checkout = base.checkout();
    String id =
        checkout.commit() != null
            ? checkout.commit()
            : "files-" + bases.fingerprints().of(counterpart.theirs());
    return new Rival(
        base, counterpart, experiment.buildPartner(counterpart.theirs(), checkout.name(), id));
  }

  private void giveUpRival(OtherSideFailed cause) {
    String name = bases.against().orElseThrow().checkout().name();
    notes.lacks(name);
    notes.warn(
        "it is judged against its stored baseline alone, since on "
            + name
            + " "
            + cause.clause()
            + ".");
  }

  private Baseline withKnownEfficiencies(Baseline baseline) {
    if (!experiment.lacksScalingReference()) {
      return baseline;
    }
    notes.warn("its efficiency is not judged, since the case with the fewest ranks has not run.");
    return baseline.without(Metric.SCALING);
  }

  /** Says how the two sides differ beyond their sources, and what they share that should differ. */
  private void remarkOn(Rival rival, List<MetricResult> metrics, Baseline baseline)
      throws IOException {
    String name = rival.base().checkout().name();
    BuiltSide theirs = rival.partner().side();
    List<Provenance.Difference> differences =
        Recipe.provenance(own).changesSince(Recipe.provenance(theirs));
    if (!differences.isEmpty()) {
      notes.remark(new Remark.RecipeDiffers(name, differences));
    }
    Set<MetricKey> stored = baseline.byKey().keySet();
    // A stored baseline does see a change in what both sides share.
    Predicate<MetricResult> unstored =
        metric -> metric.against().isPresent() && !stored.contains(metric.key());
    boolean unwatched = metrics.stream().filter(MetricResult::gated).anyMatch(unstored);
    Set<String> programs = new LinkedHashSet<>(rival.counterpart().programs());
    Set<String> borrowed = new LinkedHashSet<>(rival.counterpart().borrowed());
    for (Installed file : theirs.installed()) {
      Path path = Path.of(file.path());
      boolean todays = rival.base().isTodays(path) && !file.runsOthers();
      if (todays) {
        programs.add(bases.project().show(path));
      }
      if (todays || (unwatched && file.mayBeUnderTest() && own.installed().contains(file))) {
        borrowed.add(bases.project().show(path));
      }
    }
    if (!borrowed.isEmpty()) {
      notes.borrows(new Remark.Borrowed(name, List.copyOf(borrowed)));
    }
    if (!programs.isEmpty() && !rival.base().predates(own.wanted())) {
      remarkUnheld(
          metrics,
          unstored,
          "both sides ran today's "
              + Words.some(programs, 3)
              + " and there is no baseline. Build the program in the scenario, or run without --against and approve");
    }
  }
}
