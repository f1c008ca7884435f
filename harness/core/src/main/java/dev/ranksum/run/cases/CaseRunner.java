package dev.ranksum.run.cases;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Lab;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.files.Writing;
import dev.ranksum.launch.Machine;
import dev.ranksum.model.Bug;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.review.Reach;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Words;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Builds and launches the cases of a run. Several threads may each run one. */
public final class CaseRunner {
  private final Lab lab;
  private final Bases bases;
  private final FieldComparer fields;
  private final Path report;
  private final Set<Kind> gatedKinds;
  private final double falseAlarmRate;
  private final boolean inRepository;

  /** The cases' logs go into the folder {@code report}. */
  public CaseRunner(
      Plan plan, Lab lab, Bases bases, FieldComparer fields, Path report, boolean inRepository) {
    this.lab = lab;
    this.bases = bases;
    this.fields = fields;
    this.report = report;
    this.inRepository = inRepository;
    gatedKinds = plan.options().values().gating().kinds();
    falseAlarmRate = falseAlarmRateOfACase(plan, bases);
  }

  /** The rate is promised for the whole run, however many machines it is split over. */
  static double falseAlarmRateOfACase(Plan plan, Bases bases) {
    List<Case> cases = plan.ofAllShards();
    double ofRun =
        plan.options()
            .values()
            .one(OptionTable.FALSE_ALARM_RATE)
            .orElse(Case.falseAlarmRateOf(cases));
    return ofRun / Math.max(1, cases.stream().filter(bases::canJudgeTimingsOf).count());
  }

  /** Whatever goes wrong ends this case alone. */
  public CaseOutcome run(Case wanted, CoreLease lease) {
    CaseLog log = bases.listings().logOf(wanted.id());
    CaseNotes notes = new CaseNotes(wanted, log);
    CaseOutcome.Ending ending;
    try {
      Optional<String> skip =
          wanted
              .test()
              .flatMap(SuiteTest::disabled)
              .or(() -> wanted.expected().whySkipped(wanted.testbed()));
      ending =
          skip.isPresent()
              ? new CaseOutcome.Skipped(skip.get())
              : attempt(wanted, log, lease, notes);
    } catch (LaunchFailure e) {
      ending =
          e.ending() == LaunchFailure.Ending.SKIPPED
              ? new CaseOutcome.Skipped(e.getMessage())
              : new CaseOutcome.Failed(e.getMessage(), CaseOutcome.Fault.OF_PROGRAM, e.place());
    } catch (CaseFailure e) {
      ending = new CaseOutcome.Failed(e.getMessage(), CaseOutcome.Fault.OTHER);
    } catch (InputException e) {
      ending = new CaseOutcome.Failed(e.getMessage(), CaseOutcome.Fault.OF_INPUT);
    } catch (IOException e) {
      ending = failed(e);
    } catch (UncheckedIOException e) {
      ending = failed(requireNonNull(e.getCause()));
    } catch (RuntimeException e) {
      ending = new CaseOutcome.Failed(Bug.describe(e), CaseOutcome.Fault.OTHER);
    }
    if (ending instanceof CaseOutcome.Skipped
        && wanted.test().isPresent()
        && wanted.expected().whySkipped(notes.testbed()).isEmpty()
        && bases.store().hasBaseline(wanted)) {
      notes.warn("the test passed when it was approved, and is skipped now.");
    }
    if (!(ending instanceof CaseOutcome.Skipped)) {
      boolean countsWork = wanted.collect().stream().anyMatch(one -> one.format().equals("work"));
      bases
          .reach()
          .ifPresent(
              finder ->
                  finder.addUncounted(
                      wanted.id().toString(), countsWork ? Reach.Why.NO_COUNT : Reach.Why.NO_WORK));
    }
    return notes.end(ending, lease.waited());
  }

  private CaseOutcome.Ending attempt(Case wanted, CaseLog log, CoreLease lease, CaseNotes notes)
      throws IOException {
    Experiment experiment = lab.open(wanted, log, lease);
    CaseOutcome.Ending ending;
    try (experiment) {
      ending =
          experiment.machine().missing().isEmpty()
              ? launch(wanted, experiment, notes)
              : skipped(wanted, experiment.machine());
    }
    experiment.discardFolders();
    return ending;
  }

  /** All that a case writes lies in the run's folder. */
  private CaseOutcome.Ending failed(IOException error) {
    return new CaseOutcome.Failed(
        "cannot use " + Words.cause(Writing.located(error, report)), CaseOutcome.Fault.OTHER);
  }

  private static CaseOutcome.Ending skipped(Case wanted, Machine machine) {
    String runtime = wanted.site().runtime();
    return new CaseOutcome.Skipped(
        "needs "
            + machine.missing().stream().distinct().collect(joining(", "))
            + ", not found "
            + (runtime.equals(Defaults.RUNTIME)
                ? "on the PATH"
                : "in the " + runtime + " runtime"));
  }

  private CaseOutcome.Ending launch(Case wanted, Experiment experiment, CaseNotes notes)
      throws IOException {
    Optional<String> skip =
        wanted.expected().whySkipped(notes.runsOn(experiment.machine(), experiment.runtimeTools()));
    if (skip.isPresent()) {
      return new CaseOutcome.Skipped(skip.get());
    }
    BuiltSide own = experiment.build();
    notes.launches(own.command());
    // Efficiencies are judged apart from the times that they come from, and need their own share.
    Criteria criteria =
        new Criteria(
            wanted.id().toString(),
            wanted.tolerances(),
            gatedKinds,
            fields,
            wanted.scaling() == null ? falseAlarmRate : falseAlarmRate / 2);
    CaseOutcome.Launched launched;
    try {
      launched = new CaseLaunches(experiment, own, bases, criteria, notes).launch();
    } finally {
      notes.retried(own.retried());
      if (own.wasCutOff()) {
        notes.warn(
            "a process that the launch left running still had its output open, and what it would print is not checked. Wait for that process, end it, or send its output to a file.");
      }
      own.logLastLaunch();
      bases.reach().ifPresent(own::tellWhatItRan);
    }
    if (launched.evidence().first().verdicts().stream()
        .anyMatch(
            metric ->
                metric.kind() == Kind.TIMED
                    && (metric.gatedByScenario() || wanted.scaling() != null))) {
      // Outside git, a source tree may be a folder of any size.
      if (inRepository || !wanted.needsSource()) {
        notes.builtFrom(bases.fingerprints().of(wanted));
      }
      if (wanted.schedule().max() >= Defaults.FEWEST_SAMPLES) {
        notes.ran(Recipe.provenance(own));
      }
    }
    return launched;
  }
}
