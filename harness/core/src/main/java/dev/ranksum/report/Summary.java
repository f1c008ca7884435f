package dev.ranksum.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.ReachStory;
import dev.ranksum.explain.review.SameWords;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
                .collect(joining(", ", ": ", "")))
        + (marks().isEmpty() ? "" : " (" + marks() + ")");
  }

  /** How many cases are flaky or known failures, which no verdict tells; empty if none is. */
  public String marks() {
    long flaky = run.cases().stream().filter(CaseResult::isFlaky).count();
    long known = run.cases().stream().filter(CaseResult::isKnownFailure).count();
    return Stream.of(
            flaky == 0 ? "" : flaky + " flaky",
            known == 0 ? "" : Words.count(known, "known failure"))
        .filter(mark -> !mark.isEmpty())
        .collect(joining(", "));
  }

  /** A sentence on each flaky case, or on many that are flaky in the same way. */
  public List<String> flaky() {
    return SameWords.once(
        run.cases().stream()
            .filter(CaseResult::isFlaky)
            .map(
                result ->
                    result.id()
                        + ": tried again "
                        + Words.count(result.execution().retried().size(), "time")
                        + ", after "
                        + result.execution().retried().get(0))
            .toList(),
        run);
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
  public List<CaseResult> approvable() {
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
    boolean orphans = !prunable().isEmpty();
    return cases.isEmpty() && !orphans
        ? Optional.empty()
        : Optional.of(Proposal.of(run, cases, orphans));
  }

  /** The command that approves one finding of many cases; empty if none can. */
  public Optional<Proposal> proposalOnlyFor(Cause cause) {
    return cause.hasMany() && !cause.metrics().isEmpty() && run.origin() == RunResult.Origin.RUN
        ? Optional.of(Proposal.of(run, cause))
        : Optional.empty();
  }

  /** The same, unless the command for the whole run takes no other finding. */
  public Optional<Proposal> proposalFor(Cause cause) {
    return proposalOnlyFor(cause).filter(unused -> !isAllToApprove(cause));
  }

  private boolean isAllToApprove(Cause cause) {
    List<CaseResult> cases = approvable();
    return cases.size() == cause.size()
        && cases.stream()
            .allMatch(
                result ->
                    cause.metrics().containsKey(result.id())
                        && result.metrics().stream()
                            .filter(metric -> metric.gated() && metric.moved())
                            .allMatch(metric -> cause.has(result, metric)));
  }

  /** What the cases ran of the change; empty unless a source file differs from a base. */
  public Optional<ReachStory> reach() {
    return run.review().reach().map(ReachStory::new);
  }

  /** Each is told once, however many cases have it. */
  public List<String> warnings() {
    return SameWords.once(run.warnings(), run);
  }

  /** The command that runs again what was red; empty if nothing was. */
  public String again() {
    return RunAgain.of(run).map(RunAgain::command).orElse("");
  }
}
