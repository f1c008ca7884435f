package dev.ranksum.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A run in a few sentences, the same in every report and in the terminal. */
public record Summary(RunResult run) {
  /** How many cases have each verdict, worst first. */
  public Map<Verdict, Long> verdicts() {
    return run.cases().stream()
        .collect(
            groupingBy(
                CaseResult::verdict, () -> new TreeMap<>(Verdict.AS_TOLD), Collectors.counting()));
  }

  public String headline() {
    return new Headline(run).text();
  }

  public String cases() {
    return Words.count(run.cases().size(), "case")
        + (run.cases().isEmpty()
            ? ""
            : verdicts().entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(joining(", ", ": ", "")));
  }

  /** How many metrics were held to something, and why the others were not. */
  public String coverage() {
    Map<String, Long> unjudged =
        run.metrics()
            .filter(metric -> !metric.judged())
            .collect(
                groupingBy(
                    metric ->
                        !metric.gated()
                            ? "reported only"
                            : metric.verdict() == Verdict.NEW ? "with no baseline" : "inconclusive",
                    TreeMap::new,
                    Collectors.counting()));
    String reasons =
        unjudged.entrySet().stream()
            .map(entry -> entry.getValue() + " " + entry.getKey())
            .collect(joining(", ", " (", ")"));
    return Words.count(run.metrics().filter(MetricResult::judged).count(), "metric")
        + " gated, "
        + unjudged.values().stream().mapToLong(Long::longValue).sum()
        + " not judged"
        + (unjudged.isEmpty() ? "" : reasons);
  }

  /** The cases that an approval would turn green, or give a baseline. */
  List<CaseResult> approvable() {
    List<CaseResult> candidates =
        run.worstFirst().stream()
            .filter(
                result ->
                    Choice.canApprove(run, result)
                        && result.metrics().stream().noneMatch(MetricResult::isPastApproval))
            .toList();
    List<CaseResult> red = candidates.stream().filter(result -> result.verdict().isRed()).toList();
    return !red.isEmpty()
        ? red
        : candidates.stream().filter(result -> Choice.isWorthApproving(run, result)).toList();
  }

  /** The baselines with no case. Only an approval of the whole run deletes them. */
  List<BaselineFile> prunable() {
    return run.lacksShards() ? List.of() : run.orphans();
  }

  /** The command that approves those cases; empty if there is nothing to approve. */
  public Optional<Proposal> proposal() {
    List<CaseResult> cases = approvable();
    if (!prunable().isEmpty() && cases.stream().noneMatch(result -> result.verdict().isRed())) {
      return Optional.of(Proposal.of(run, List.of()));
    }
    return cases.isEmpty() ? Optional.empty() : Optional.of(Proposal.of(run, globsFor(cases)));
  }

  /**
   * The fewest names that select some cases: ids, or for many cases their scenarios, or for many of
   * those nothing, which means all.
   */
  public static List<String> globsFor(List<CaseResult> cases) {
    int most = 6;
    if (cases.size() <= most) {
      return cases.stream().map(result -> Glob.literal(result.id())).toList();
    }
    List<String> scenarios =
        cases.stream()
            .map(result -> Glob.literal(CaseId.scenarioOf(result.id())))
            .distinct()
            .toList();
    return scenarios.size() <= most ? scenarios : List.of();
  }
}
