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
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Words;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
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
    CaseLog log = new CaseLog(report, wanted.id().toString());
    CaseNotes notes = new CaseNotes(wanted, log);
    CaseOutcome.Ending ending;
    try {
      Experiment experiment = lab.open(wanted, log, lease);
      try (experiment) {
        ending =
            experiment.machine().missing().isEmpty()
                ? launch(wanted, experiment, notes)
                : skipped(wanted, experiment.machine());
      }
      experiment.discardFolders();
    } catch (CaseFailure e) {
      ending = new CaseOutcome.Failed(e.getMessage(), false);
    } catch (InputException e) {
      ending = new CaseOutcome.Failed(e.getMessage(), true);
    } catch (IOException e) {
      ending = failed(e);
    } catch (UncheckedIOException e) {
      ending = failed(requireNonNull(e.getCause()));
    } catch (RuntimeException e) {
      ending = new CaseOutcome.Failed(Bug.describe(e), false);
    }
    return notes.end(ending, lease.waited());
  }

  /** All that a case writes lies in the run's folder. */
  private CaseOutcome.Ending failed(IOException error) {
    return new CaseOutcome.Failed(
        "cannot use " + Words.cause(Writing.located(error, report)), false);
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
    notes.runsOn(experiment.machine(), experiment.runtimeTools());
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
      own.logLastLaunch();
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
