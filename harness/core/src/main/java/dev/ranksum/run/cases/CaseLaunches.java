package dev.ranksum.run.cases;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.compare.Comparison;
import dev.ranksum.experiment.BaseFailed;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Sampler;
import dev.ranksum.experiment.inspect.Installed;
import dev.ranksum.experiment.reach.ReachFinder;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.explain.Remark;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.base.BaseCase;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.CaseEvidence;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Launches one case that is built: alone or in turns with the run's base, and then beside an
 * approved revision where its baseline leaves something open.
 */
record CaseLaunches(
    Experiment experiment, BuiltSide own, Bases bases, Criteria criteria, CaseNotes notes) {
  /** The base's side of the case, built. */
  private record BaseSide(Base base, BaseCase baseCase, Experiment.BuiltBase builtBase) {}

  CaseOutcome.Launched launch() throws IOException {
    List<BaseCase> baseCases =
        bases.against().isPresent() ? bases.against().get().allCasesFor(own.wanted()) : List.of();
    for (int i = 0; i < baseCases.size(); i++) {
      boolean last = i == baseCases.size() - 1;
      try {
        return launch(Optional.of(buildBaseSide(baseCases.get(i))), last);
      } catch (BaseFailed e) {
        if (last) {
          giveUpBase(e);
        }
      }
    }
    return launch(Optional.empty(), true);
  }

  /**
   * If the last of the base's cases fails, the case goes on alone, on the machine that it has
   * waited for.
   */
  private CaseOutcome.Launched launch(Optional<BaseSide> built, boolean last) throws IOException {
    Optional<BaseSide> baseSide = built;
    String testbed;
    BaselineStore.Loaded loaded;
    Approved approved;
    Evidence first;
    boolean mendsTheTest = false;
    try (Sampler sampler = experiment.allocate(own, baseSide.map(BaseSide::builtBase))) {
      testbed = notes.runsOn(sampler.machine(), experiment.runtimeTools());
      loaded = bases.store().load(own.wanted(), testbed);
      approved =
          baseSide.isEmpty()
              ? Approved.of(loaded.baseline())
              : beside(baseSide.get().base(), loaded.baseline(), testbed);
      Comparison comparison = new Comparison(approved, criteria, false);
      try {
        first = comparison.of(sampler.inTurns());
      } catch (BaseFailed e) {
        if (!last) {
          throw e;
        }
        giveUpBase(e);
        baseSide = Optional.empty();
        first = comparison.of(sampler.alone());
        // A change that mends a test, or turns it on, has nothing to be compared with.
        mendsTheTest =
            own.wanted().test().isPresent()
                && e.isOfItsLaunch()
                && first.verdicts().stream()
                    .anyMatch(one -> one.gated() && one.verdict() == Verdict.NEW)
                && sampler.baseNeverPasses();
      }
      if (bases.reach().filter(ReachFinder::wantsPython).isPresent()) {
        sampler.tracePython();
      }
    }
    if (baseSide.isPresent()) {
      remarkOn(baseSide.get(), first.verdicts(), loaded.baseline());
    } else if (!mendsTheTest
        && bases.against().filter(base -> !base.predates(own.wanted())).isPresent()) {
      notes.leavesUnheld(
          metric -> metric.verdict() == Verdict.NEW,
          "the base cannot be run and there is no baseline. Mend the base, name another one, or approve this run");
    }
    return new CaseOutcome.Launched(
        withReruns(first, loaded, testbed),
        approved.only(Metric::isDerived),
        criteria,
        loaded.files());
  }

  private CaseEvidence withReruns(Evidence first, BaselineStore.Loaded loaded, String testbed)
      throws IOException {
    CaseEvidence evidence =
        new ToolsRerun(experiment, own, bases, criteria).addTo(CaseEvidence.of(first), loaded);
    TimingReruns timings = new TimingReruns(experiment, own, bases, criteria, notes);
    evidence = timings.confirmSlowdowns(evidence, loaded);
    List<String> known = bases.testbedsOf(own.wanted());
    if (known.isEmpty() || known.contains(testbed)) {
      return evidence;
    }
    notes.remark(new Remark.OtherTestbeds(testbed, known));
    return timings.compareWithOtherTestbeds(evidence, known);
  }

  private Approved beside(Base base, Baseline baseline, String testbed) {
    Baseline ofBase = base.baselineOf(own.wanted(), testbed, baseline);
    Allowances allowances = new Allowances(baseline, ofBase);
    notes.hasAllowances(allowances);
    return Approved.of(baseline, ofBase, allowances.lasting(testbed, this::fingerprint));
  }

  private String fingerprint() {
    try {
      return bases.fingerprints().of(own.wanted());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** It is built before the wait for a machine. */
  private BaseSide buildBaseSide(BaseCase baseCase) throws IOException {
    Base base = bases.against().orElseThrow();
    Checkouts.Checkout checkout = base.checkout();
    String id =
        checkout.commit() != null
            ? checkout.commit()
            : "files-" + bases.fingerprints().of(baseCase.theirs());
    return new BaseSide(
        base, baseCase, experiment.buildBase(baseCase.theirs(), checkout.name(), id));
  }

  private void giveUpBase(BaseFailed cause) {
    String name = bases.against().orElseThrow().checkout().name();
    notes.lacks(name);
    notes.warn(
        "it is judged against its stored baseline alone, since on "
            + name
            + " "
            + cause.clause()
            + ".");
  }

  /** Says how the two sides differ beyond their sources, and what they share that should differ. */
  private void remarkOn(BaseSide baseSide, List<MetricResult> metrics, Baseline baseline)
      throws IOException {
    String name = baseSide.base().checkout().name();
    BuiltSide theirs = baseSide.builtBase().side();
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
    Set<String> programs = new LinkedHashSet<>(baseSide.baseCase().programs());
    Set<String> borrowed = new LinkedHashSet<>(baseSide.baseCase().borrowed());
    for (Installed file : theirs.installed()) {
      Path path = Path.of(file.path());
      boolean todays = baseSide.base().isTodays(path) && !file.runsOthers();
      if (todays) {
        programs.add(bases.project().show(path));
      }
      if (todays || (unwatched && file.mayBeUnderTest() && own.installed().contains(file))) {
        borrowed.add(bases.project().show(path));
      }
    }
    for (String path :
        theirs.wanted().test().map(test -> test.needs().installed()).orElse(List.of())) {
      programs.add(bases.project().show(Path.of(path)));
      borrowed.add(bases.project().show(Path.of(path)));
    }
    if (!borrowed.isEmpty()) {
      notes.borrows(new Remark.Borrowed(name, List.copyOf(borrowed)));
    }
    if (!programs.isEmpty() && !baseSide.base().predates(own.wanted())) {
      notes.leavesUnheld(
          unstored,
          "both sides ran today's "
              + Words.some(programs, 3)
              + " and there is no baseline. Build the program in the scenario, or run without --against and approve");
    }
  }
}
