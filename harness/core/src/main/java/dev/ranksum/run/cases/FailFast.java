package dev.ranksum.run.cases;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.derive.Derivations;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.Plan;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs cases until one is red, and then ends the others. Cases that run side by side are reported
 * in their order, so each is judged here as soon as it ends. Threads may share it.
 */
public final class FailFast {

  private final BiFunction<Case, CoreLease, CaseOutcome> runner;
  private final Path report;
  private final Gating gating;
  private final Runnable cancel;
  private final Map<String, Set<String>> freeAxes;
  private final Map<CaseId, List<CaseId>> groups;
  private final Map<CaseId, CaseOutcome> ended = new HashMap<>();
  private volatile @Nullable CaseId firstRed;

  private FailFast(
      Plan plan, BiFunction<Case, CoreLease, CaseOutcome> runner, Path report, Runnable cancel) {
    this.runner = runner;
    this.report = report;
    this.cancel = cancel;
    gating = plan.options().values().gating();
    freeAxes = Derivations.freeAxesOf(plan.selected());
    groups =
        plan.selected().stream()
            .map(Case::id)
            .collect(groupingBy(id -> Derivations.groupOf(id, freeAxes)));
  }

  /**
   * The runner as it is, unless the run has {@code --fail-fast}.
   *
   * @param report the folder of the cases' logs
   * @param cancel ends whatever runs or waits in a queue
   */
  public static BiFunction<Case, CoreLease, CaseOutcome> around(
      BiFunction<Case, CoreLease, CaseOutcome> runner, Plan plan, Path report, Runnable cancel) {
    return plan.options().values().isOn(OptionTable.FAIL_FAST)
        ? new FailFast(plan, runner, report, cancel)::run
        : runner;
  }

  private CaseOutcome run(Case wanted, CoreLease lease) {
    if (firstRed != null) {
      return unrun(wanted, new CaseNotes(wanted, new CaseLog(report, wanted.id().toString())));
    }
    CaseOutcome outcome = runner.apply(wanted, lease);
    // One of its steps may have been ended, so even a result that looks whole is not believed.
    if (firstRed != null) {
      return unrun(wanted, outcome.notes());
    }
    List<CaseOutcome> known = knownWith(outcome);
    Group group = new Group(known);
    known.stream()
        .dropWhile(member -> !member.wanted().id().equals(wanted.id()))
        .filter(member -> isRed(JudgedCase.of(member, group).result()))
        .findFirst()
        .ifPresent(red -> stopAt(red.wanted().id()));
    return outcome;
  }

  /**
   * The cases of its group that have ended, up to the first that has not; else itself alone. A case
   * is held to earlier ones, so what is red among these stays red.
   */
  private synchronized List<CaseOutcome> knownWith(CaseOutcome outcome) {
    CaseId id = outcome.wanted().id();
    ended.put(id, outcome);
    List<CaseId> group = requireNonNull(groups.get(Derivations.groupOf(id, freeAxes)));
    List<CaseId> leading = group.stream().takeWhile(ended::containsKey).toList();
    List<CaseOutcome> known =
        leading.contains(id) ? leading.stream().map(ended::get).toList() : List.of(outcome);
    if (leading.size() == group.size()) {
      group.forEach(ended::remove);
    }
    return known;
  }

  private boolean isRed(CaseResult result) {
    return result.verdict().isRed() || gating.objection(result).isPresent();
  }

  private synchronized void stopAt(CaseId red) {
    if (firstRed == null) {
      firstRed = red;
      cancel.run();
    }
  }

  private CaseOutcome unrun(Case wanted, CaseNotes notes) {
    return new CaseOutcome(
        wanted, new CaseOutcome.Unrun("not run, since --fail-fast stopped at " + firstRed), notes);
  }
}
