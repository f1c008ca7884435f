package dev.ranksum.bisect.start;

import dev.ranksum.bisect.measure.MetricChoice;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.publish.Publisher;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The worst finding of the last run, among the cases and the metrics that a request leaves open.
 *
 * @param metric empty if the finding is that the case has failed
 */
record LastFinding(RunResult run, CaseResult result, Optional<MetricResult> metric) {
  static Optional<LastFinding> of(Request request) throws IOException {
    RunResult run;
    try {
      run = Publisher.lastRun(request.project());
    } catch (InputException noResults) {
      return Optional.empty();
    }
    MetricChoice choice = new MetricChoice(request.metric());
    List<Glob> excluded = request.values().all(OptionTable.EXCLUDE);
    List<LastFinding> open =
        run.worstFirst().stream()
            .filter(
                result ->
                    run.origin() == RunResult.Origin.RUN
                        && CaseId.isSelected(result.id(), request.cases())
                        && (excluded.isEmpty() || !CaseId.isSelected(result.id(), excluded)))
            .flatMap(
                result ->
                    hasFailedItsLaunch(result) && request.metric().isEmpty()
                        ? Stream.of(new LastFinding(run, result, Optional.empty()))
                        : result.metrics().stream()
                            .filter(choice::admits)
                            .map(metric -> new LastFinding(run, result, Optional.of(metric))))
            .toList();
    Optional<MetricResult> worst =
        MetricChoice.worstOf(
            open.stream()
                .flatMap(finding -> finding.metric.stream())
                .sorted(Comparator.comparing(LastFinding::isPrediction))
                .toList());
    if (worst.filter(LastFinding::isPrediction).isPresent()) {
      throw new InputException(
          "only "
              + worst.get().key()
              + " is red, and a prediction needs several cases where a bisection follows one. Use: git bisect run ranksum run --filter SCENARIO");
    }
    // A metric that is named need not be red: the run still knows its baseline.
    return open.stream()
        .filter(
            finding ->
                finding.metric.isEmpty()
                    || worst
                        .map(finding.metric.get()::equals)
                        .orElse(request.metric().isPresent() && request.good().isEmpty()))
        .findFirst();
  }

  private static boolean isPrediction(MetricResult metric) {
    return metric.definition().source().equals(Metric.GROWTH);
  }

  /** Only a case that was built has a command. */
  private static boolean hasFailedItsLaunch(CaseResult result) {
    return result.verdict() == Verdict.FAILED
        && result.metrics().isEmpty()
        && result.execution().command() != null;
  }

  /** How the run chose its machine, as {@code --name=value}. */
  List<String> given(DeclaredOption<?> option) {
    String start = option.flag() + "=";
    return run.options().stream()
        .filter(
            argument ->
                option.group() == DeclaredOption.Group.SELECTION && argument.startsWith(start))
        .map(argument -> argument.substring(start.length()))
        .toList();
  }

  /** The commit that it was judged against, or else those of its baseline. */
  List<String> goods(Project project, Ends ends) throws IOException {
    Optional<String> base =
        metric
            .map(MetricResult::against)
            .orElseGet(() -> Optional.of(run.review().base()).filter(name -> !name.isEmpty()))
            .flatMap(ends.git()::commitOf);
    return base.isPresent()
        ? List.of(ends.startFrom(base.get()))
        : new BaselineCommits(project, result, metric.map(MetricResult::key)).upTo(ends.bad());
  }
}
