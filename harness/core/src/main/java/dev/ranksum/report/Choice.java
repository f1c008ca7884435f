package dev.ranksum.report;

import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a reviewer can tick for approval.
 *
 * @param glob what names it in the command
 * @param prunes whether the command then prunes its case
 * @param answers the changed answers that it approves, in words
 */
record Choice(String glob, boolean ticked, boolean prunes, List<String> answers) {
  /** Null if approving the case would change no gate, or be refused. */
  static @Nullable Choice of(RunResult run, CaseResult result, boolean ticked) {
    return isWorthApproving(run, result)
            && result.metrics().stream()
                .noneMatch(metric -> metric.red() && metric.isPastApproval())
        ? new Choice(
            Glob.literal(result.id()), ticked, result.onlyLostMetrics(), Proposal.answersOf(result))
        : null;
  }

  static boolean isWorthApproving(RunResult run, CaseResult result) {
    return canApprove(run, result)
        && result.metrics().stream().anyMatch(metric -> metric.gated() && wouldChange(metric));
  }

  static boolean canApprove(RunResult run, CaseResult result) {
    return run.origin() == RunResult.Origin.RUN
        && result.metrics().stream()
            .noneMatch(
                metric -> metric.red() && metric.checked().limits() == Checked.Outcome.MISSED)
        && (result.verdict() != Verdict.FAILED || result.onlyLostMetrics());
  }

  static boolean wouldChange(MetricResult metric) {
    return metric.moved()
        || metric.verdict() == Verdict.NEW
        || metric.standard().approveAs().isPresent();
  }

  /** The glob as a shell reads it. */
  public String word() {
    return Shell.quote(glob);
  }

  public String namedAnswers() {
    return Proposal.some(answers);
  }
}
