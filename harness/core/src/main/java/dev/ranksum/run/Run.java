package dev.ranksum.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.experiment.side.SideFactory;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.detach.Detachment;
import dev.ranksum.run.detach.Journal;
import dev.ranksum.run.plan.LiveCases;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.publish.RunFolder;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.vcs.Fingerprints;
import dev.ranksum.verdict.AcrossRanks;
import dev.ranksum.verdict.Scaling;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One invocation: its cases, and then the reports. */
public final class Run implements Closeable {
  private final Plan plan;
  private final Observer observer;
  private final Ledger ledger;
  private final Closeable interruption;
  private final CaseRun.Shared shared;
  private final Lookahead lookahead;
  private volatile String current = "";

  /**
   * Starts a run.
   *
   * @throws InputException if its reports have no place
   */
  public Run(Plan plan, Observer observer) throws IOException {
    this.plan = plan;
    this.observer = observer;
    RunOptions options = plan.options();
    BaselineStore store = new BaselineStore(options.project());
    Map<String, List<String>> testbeds = store.testbedsByCase();
    String against = options.timing().against();
    String detachedAs = options.invocation().detachedAs();
    double falseAlarmRate =
        requireNonNullElse(
            options.timing().falseAlarmRate(),
            plan.selected().stream()
                .mapToDouble(wanted -> wanted.schedule().falseAlarmRate())
                .min()
                .orElse(Defaults.FALSE_ALARM_RATE));
    long timedCases =
        plan.selected().stream()
            .filter(
                wanted ->
                    against != null || testbeds.containsKey(FileName.of(wanted.id().toString())))
            .count();
    ledger =
        new Ledger(
            options.project(),
            options.gating(),
            options.destination(),
            requireNonNullElseGet(detachedAs, RunFolder::newId));
    if (detachedAs == null
        && !options.invocation().arguments().isEmpty()
        && plan.selected().stream().anyMatch(Runtimes::needsJob)) {
      Journal.write(options, ledger.folder());
    }
    ledger.problems.addAll(plan.problems());
    ledger.warnings.addAll(plan.warnings());
    Runtimes runtimes =
        new Runtimes(
            new RunContext(
                options.project(),
                ledger.folder().scratch(),
                what -> observer.working(current, what)));
    Checkouts revisions =
        new Checkouts(options.project(), ledger.folder().scratch().resolve("revisions"));
    shared =
        new CaseRun.Shared(
            options,
            ledger.folder(),
            runtimes,
            new SideFactory(runtimes),
            store,
            testbeds,
            new AcrossRanks(),
            new Scaling(),
            revisions,
            against == null || plan.selected().isEmpty() ? null : revisions.named(against),
            new Fingerprints(),
            falseAlarmRate / Math.max(1, timedCases),
            observer,
            ledger);
    lookahead = new Lookahead(plan.selected(), wanted -> new CaseRun(wanted, shared).measure());
    interruption =
        detachedAs == null
            ? new Interruption(runtimes::cancel)
            : new Detachment(Journal.cancelRequest(ledger.folder().path()), runtimes::cancel);
    observer.planned(plan);
  }

  public CaseResult execute(Case wanted) {
    current = wanted.id().toString();
    CaseResult result = lookahead.take(wanted).conclude();
    ledger.cases.add(result);
    observer.finished(result);
    return result;
  }

  /** Looks for gates that have vanished, and writes the reports. */
  public RunResult finish() throws IOException {
    if (ledger.cases.size() != plan.selected().size()) {
      ledger.problems.add(
          new Problem(
              ExitCode.FAILED,
              "run",
              "only "
                  + ledger.cases.size()
                  + " of "
                  + Words.count(plan.selected().size(), "case")
                  + " finished."));
    }
    if (plan.problems().isEmpty()
        && ledger.cases.stream().allMatch(result -> result.verdict() == Verdict.SKIPPED)) {
      ledger.problems.add(new Problem(ExitCode.FAILED, "run", "nothing ran: " + whyNothingRan()));
    }
    if (plan.coversProject()) {
      ledger.orphans.addAll(
          shared.store().orphans(new LiveCases(plan.options().project(), plan.all())));
    }
    if (!ledger.orphans.isEmpty()) {
      ledger.problems.add(
          new Problem(
              ExitCode.FAILED,
              "baselines",
              "no case belongs to "
                  + Words.some(
                      ledger.orphans.stream().map(file -> "baselines/" + file.path()).toList(), 10)
                  + ". Bring the case back, or if it is gone on purpose, approve with --prune."));
    }
    ledger.warnings.addAll(IdleRules.of(plan, ledger.cases));
    ledger.warnings.addAll(shared.acrossRanks().unchecked());
    // The work folder of a failed case stays, to be looked into.
    if (ledger.cases.stream().noneMatch(result -> result.verdict() == Verdict.FAILED)) {
      Trees.discard(ledger.folder().scratch());
    }
    return ledger.publish(RunResult.Origin.RUN, plan.options().invocation().repeatable(), observer);
  }

  private String whyNothingRan() {
    if (plan.all().isEmpty()) {
      return "there is no *.scenario.yaml file in "
          + (plan.options().paths().isEmpty()
              ? plan.options().project().scenarios()
              : "the given paths")
          + ". Name the project's root with -C, or start one with \"ranksum init\".";
    }
    return plan.selected().isEmpty()
        ? "no case is selected. \"ranksum list\" shows them."
        : "every case was skipped.";
  }

  @Override
  public void close() throws IOException {
    try (interruption;
        ledger;
        lookahead) {
      shared.runtimes().close();
    }
  }
}
