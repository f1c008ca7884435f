package dev.ranksum.report;

import dev.ranksum.model.metric.MetricKey;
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
 * @param arguments what it adds to the command, quoted for a shell
 * @param prunes whether the command then needs {@code --prune}
 * @param answers the changed answers that it approves, in words; empty for none
 */
record Choice(String arguments, boolean ticked, boolean prunes, String answers) {
  static @Nullable Choice of(RunResult run, CaseResult result, boolean ticked) {
    return canApprove(run, result)
            && result.metrics().stream().anyMatch(metric -> metric.gated() && wouldChange(metric))
        ? new Choice(
            Shell.quote(Glob.literal(result.id())),
            ticked,
            result.onlyLostMetrics(),
            Proposal.of(result).namedAnswers())
        : null;
  }

  /** Of a metric, among the changed {@code answers} of its case. */
  static @Nullable Choice of(MetricResult metric, List<MetricResult> answers) {
    MetricKey key = metric.key();
    return wouldChange(metric) && !metric.isPastApproval()
        ? new Choice(
            "--metric " + Shell.quote(Glob.literal(key.selector())),
            metric.gated(),
            metric.verdict() == Verdict.MISSING,
            Proposal.some(
                answers.stream()
                    .filter(answer -> selects(key, answer.key()))
                    .map(Proposal::name)
                    .toList()))
        : null;
  }

  /** A selector without labels stands for all labels. */
  private static boolean selects(MetricKey ticked, MetricKey other) {
    return ticked.region().equals(other.region())
        && ticked.measure().equals(other.measure())
        && (ticked.labels().isEmpty() || ticked.labels().equals(other.labels()));
  }

  static boolean canApprove(RunResult run, CaseResult result) {
    return run.origin() == RunResult.Origin.RUN
        && result.metrics().stream()
            .noneMatch(
                metric -> metric.red() && metric.checked().limits() == Checked.Outcome.MISSED)
        && (result.verdict() != Verdict.FAILED || result.onlyLostMetrics());
  }

  private static boolean wouldChange(MetricResult metric) {
    return metric.moved()
        || metric.verdict() == Verdict.NEW
        || metric.standard().approveAs().isPresent();
  }
}
