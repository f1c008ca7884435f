package dev.ranksum.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.MetricNames;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Glob;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The boxes of a case's page. They come ticked for all that approving the whole case takes, and the
 * reductions of one metric share a box, since no command tells them apart.
 */
final class MetricChoices {
  private final RunResult run;
  private final CaseResult result;
  private final boolean slowerThanBase;
  private final Map<MetricKey, Choice> choices = new LinkedHashMap<>();

  MetricChoices(RunResult run, CaseResult result) {
    this.run = run;
    this.result = result;
    this.slowerThanBase =
        result.metrics().stream().anyMatch(metric -> metric.red() && metric.against().isPresent());
    if (Choice.isWorthApproving(run, result)) {
      MetricNames names =
          new MetricNames(result.metrics().stream().map(MetricResult::key).toList());
      result.metrics().stream()
          .collect(groupingBy(metric -> names.exactly(metric.key()), LinkedHashMap::new, toList()))
          .forEach(this::offer);
    }
  }

  private void offer(String name, List<MetricResult> reductions) {
    if (reductions.stream().anyMatch(MetricResult::isPastApproval)) {
      return;
    }
    List<MetricResult> taken = reductions.stream().filter(this::wouldChange).toList();
    Choice choice =
        new Choice(
            Glob.literal(name),
            taken.stream().anyMatch(this::goesWithItsCase),
            taken.stream().anyMatch(metric -> metric.verdict() == Verdict.MISSING),
            taken.stream()
                .filter(
                    metric -> metric.verdict() == Verdict.CHANGED && metric.kind() == Kind.RESULT)
                .map(Proposal::name)
                .toList());
    taken.forEach(metric -> choices.put(metric.key(), choice));
  }

  /** Against another revision, what slowed down along with a regression is accepted with it. */
  private boolean wouldChange(MetricResult metric) {
    boolean paired =
        metric.kind() == Kind.TIMED
            && metric.against().isPresent()
            && metric.verdict() != Verdict.MISSING;
    return paired
        ? slowerThanBase && metric.gated() && (metric.red() || metric.isWorseBy(0.5))
        : Choice.wouldChange(metric);
  }

  /** What {@code --gate} left out is only taken by name, and what is gone only by pruning. */
  private boolean goesWithItsCase(MetricResult metric) {
    return !(metric.gatedByScenario() && !metric.gated() && metric.verdict().isRed())
        && (metric.verdict() != Verdict.MISSING || result.onlyLostMetrics());
  }

  @Nullable Choice of(MetricResult metric) {
    return choices.get(metric.key());
  }

  /** The command for the boxes as they come; empty if none is ticked. */
  Optional<Proposal> proposal() {
    List<Choice> ticked = choices.values().stream().filter(Choice::ticked).distinct().toList();
    if (ticked.isEmpty()) {
      return Optional.empty();
    }
    // The case's name alone would be refused for a missed check, and after --against it would also
    // write the lines that passed.
    boolean whole =
        result.metrics().stream()
            .noneMatch(metric -> metric.isPastApproval() || metric.against().isPresent());
    return Optional.of(whole ? Proposal.of(run, result) : Proposal.of(run, result, ticked));
  }
}
