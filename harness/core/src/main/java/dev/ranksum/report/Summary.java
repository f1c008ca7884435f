package dev.ranksum.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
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
        .collect(groupingBy(CaseResult::verdict, TreeMap::new, Collectors.counting()));
  }

  public String headline() {
    Map<Verdict, Long> verdicts = verdicts();
    String all = Words.count(run.cases().size(), "case");
    List<String> bad =
        verdicts.entrySet().stream()
            .filter(entry -> entry.getKey().isRed())
            .map(entry -> entry.getValue() + " " + entry.getKey())
            .toList();
    if (!bad.isEmpty() && run.cases().size() == 1) {
      CaseResult only = run.cases().get(0);
      return (run.origin() == RunResult.Origin.RUN ? only.id() : "The new profile")
          + " "
          + only.verdict()
          + ".";
    }
    if (!bad.isEmpty()) {
      return "Of " + all + ", " + String.join(" and ", bad) + ".";
    }
    if (run.exitCode() != ExitCode.OK) {
      return run.exitCode() == ExitCode.FAIL_ON
          ? "Nothing got worse, but --fail-on does not accept what was not judged."
          : "The run is not complete: "
              + Words.count(run.problemsOfNoCase().size(), "problem")
              + ".";
    }
    if (run.metrics().noneMatch(MetricResult::judged)) {
      return "Nothing was judged in " + all + ".";
    }
    long open = verdicts.getOrDefault(Verdict.INCONCLUSIVE, 0L);
    return open == 0
        ? "Nothing got worse in " + all + "."
        : "No regression was shown in " + all + ", but " + open + " could not be decided.";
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
  public List<CaseResult> approvable() {

    List<CaseResult> candidates =
        run.worstFirst().stream()
            .filter(
                result ->
                    Choice.canApprove(run, result)
                        && result.metrics().stream().noneMatch(MetricResult::dependsOnRanks))
            .toList();
    List<CaseResult> red = candidates.stream().filter(result -> result.verdict().isRed()).toList();
    return !red.isEmpty()
        ? red
        : candidates.stream()
            .filter(
                result ->
                    result.metrics().stream()
                        .anyMatch(
                            metric ->
                                metric.gated()
                                    && (metric.verdict() == Verdict.NEW
                                        || metric.verdict() == Verdict.IMPROVED
                                        || metric.standard().approveAs().isPresent())))
            .toList();
  }

  /**
   * The arguments of the command that approves those cases; empty if there is nothing to approve.
   */
  public Optional<List<String>> approveArguments() {
    List<CaseResult> cases = approvable();
    if (!run.orphans().isEmpty() && cases.stream().noneMatch(result -> result.verdict().isRed())) {
      return Optional.of(List.of("--prune"));
    }
    Stream<String> prune =
        cases.stream().anyMatch(CaseResult::onlyLostMetrics)
            ? Stream.of("--prune")
            : Stream.empty();
    return cases.isEmpty()
        ? Optional.empty()
        : Optional.of(Stream.concat(prune, globsFor(cases).stream()).toList());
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

  /**
   * The command that approves this run from a copy of its results; empty if there is nothing to
   * approve.
   */
  String approveCommand() {
    return approveArguments().map(Summary::approveCommand).orElse("");
  }

  static String approveCommand(List<String> arguments) {
    return ("ranksum approve --from " + ResultsFile.NAME + " --reason WHY " + Shell.join(arguments))
        .strip();
  }
}
