package dev.ranksum.report;

import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import org.jspecify.annotations.Nullable;

/**
 * Something that a reviewer can tick for approval.
 *
 * @param arguments what it adds to the command, quoted for a shell
 * @param prunes whether the command then needs {@code --prune}
 */
record Choice(String arguments, boolean ticked, boolean prunes) {
  static @Nullable Choice of(RunResult run, CaseResult result, boolean ticked) {
    return canApprove(run, result)
            && result.metrics().stream().anyMatch(metric -> metric.gated() && wouldChange(metric))
        ? new Choice(Shell.quote(Glob.literal(result.id())), ticked, result.onlyLostMetrics())
        : null;
  }

  static @Nullable Choice of(MetricResult metric) {
    MetricKey key = metric.key();
    return wouldChange(metric) && !metric.dependsOnRanks()
        ? new Choice(
            "--metric " + Shell.quote(Glob.literal(key.selector())),
            metric.gated(),
            metric.verdict() == Verdict.MISSING)
        : null;
  }

  static boolean canApprove(RunResult run, CaseResult result) {
    return run.origin() == RunResult.Origin.RUN
        && (result.verdict() != Verdict.FAILED || result.onlyLostMetrics());
  }

  private static boolean wouldChange(MetricResult metric) {
    return metric.moved()
        || metric.verdict() == Verdict.NEW
        || metric.standard().approveAs().isPresent();
  }
}
