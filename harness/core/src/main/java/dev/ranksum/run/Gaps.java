package dev.ranksum.run;

import dev.ranksum.baseline.Unclaimed;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.plan.LiveCases;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.shard.NothingRan;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a run should have judged and did not: cases that never finished, and baselines with no case.
 * Such a baseline fails only a run of the whole project, and in any other is a warning.
 */
record Gaps(List<Problem> problems, List<BaselineFile> orphans) {
  /**
   * A shard may happen to get only cases that are skipped everywhere. That is an error only if its
   * machine also lacks the tools for all cases of the other shards.
   */
  static Gaps of(Plan plan, List<CaseResult> results, Predicate<Case> hasTools) throws IOException {
    Project project = plan.options().project();
    List<Problem> problems = new ArrayList<>();
    // Only a case that does not pass excuses those that --fail-fast left out.
    Gating gating = plan.options().values().gating();
    boolean excused = RunResult.exitCodeOf(results, gating.objections(results)) != ExitCode.OK;
    long finished = results.stream().filter(result -> excused || !result.unrun()).count();
    if (finished != plan.selected().size()) {
      problems.add(
          new Problem(
              ExitCode.FAILED,
              "run",
              "only "
                  + finished
                  + " of "
                  + Words.count(plan.selected().size(), "case")
                  + " finished."));
    }
    if (plan.problems().isEmpty()
        && !plan.isEmptyShard()
        && results.stream().allMatch(CaseResult::couldNotRun)) {
      List<Case> elsewhere = results.isEmpty() ? List.of() : plan.elsewhere();
      if (elsewhere.isEmpty()) {
        problems.add(NothingRan.because(whyNothingRan(plan)));
      } else if (elsewhere.stream().noneMatch(hasTools)) {
        problems.add(NothingRan.in(plan.options().shard().orElseThrow()));
      }
    }
    Unclaimed unclaimed =
        Unclaimed.in(
            project,
            new LiveCases(project, plan.all(), suite -> plan.testsOf(suite).isPresent())::claimOf);
    if (!unclaimed.gone().isEmpty()) {
      problems.add(
          new Problem(
              plan.coversProject() ? ExitCode.FAILED : ExitCode.OK,
              "baselines",
              "no case belongs to "
                  + unclaimed.namesOfGone()
                  + ". Bring the case back, or if it is gone on purpose, approve with --prune."));
    }
    // A run of some cases is not expected to reach every baseline.
    if (plan.coversProject()) {
      unclaimed.kept().forEach(why -> problems.add(new Problem(ExitCode.OK, "baselines", why)));
    }
    return new Gaps(problems, unclaimed.gone());
  }

  private static String whyNothingRan(Plan plan) {
    if (plan.all().isEmpty()) {
      return "there is no *.scenario.yaml file in "
          + (plan.options().paths().isEmpty()
              ? plan.options().project().scenarios()
              : "the given paths")
          + ". Name the project's root with -C, or start one with \"ranksum init\".";
    }
    return plan.selected().isEmpty()
        ? "no case is selected. \"ranksum list\" shows them."
        : NothingRan.ALL_SKIPPED;
  }
}
