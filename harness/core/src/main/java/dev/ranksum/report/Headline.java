package dev.ranksum.report;

import static java.util.stream.Collectors.joining;

import dev.ranksum.explain.review.GateStory;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A run in one line, which claims no more than the run has shown. */
public record Headline(RunResult run) {
  private static final int LONGEST_ID = 200;

  /** Some shards say nothing of the others, so the line begins with which they are. */
  public String text() {
    if (!run.lacksShards()) {
      return verdict() + stop();
    }
    Sharding shards = run.sharding().orElseThrow();
    return "Only "
        + Sharding.name(shards.held())
        + ". "
        + (run.cases().isEmpty() && run.exitCode() == ExitCode.OK
            ? "It is empty: other shards have the run's "
                + Words.count(shards.cases().size(), "case")
                + "."
            : verdict() + stop());
  }

  private String stop() {
    long unrun = run.cases().stream().filter(CaseResult::unrun).count();
    return unrun == 0 ? "" : " --fail-fast left " + Words.count(unrun, "case") + " unrun.";
  }

  private String verdict() {
    if (run.cases().stream().anyMatch(result -> result.verdict().isRed())) {
      return red() + GateStory.tally(run.review()).map(tally -> " Also, " + tally + ".").orElse("");
    }
    if (run.exitCode() == ExitCode.FAIL_ON) {
      return "No regression was shown, but "
          + GateStory.tally(run.review()).map(tally -> tally + ", and ").orElse("")
          + (run.hasUnjudgedGate()
              ? "a gate could not be judged."
              : "--fail-on does not accept "
                  + (run.objections().isEmpty()
                      ? "that"
                      : Words.count(run.objections().size(), "case"))
                  + ".");
    }
    if (run.exitCode() != ExitCode.OK) {
      return "The run is not complete: "
          + Words.count(run.problemsOfNoCase().size(), "problem")
          + ".";
    }
    if (run.metrics().noneMatch(MetricResult::judged)) {
      return "Nothing was judged in " + all() + ".";
    }
    return isAllClear()
        ? "Nothing got worse in " + all() + "."
        : "No regression was shown in "
            + all()
            + ", but "
            + String.join(", and ", reservations())
            + ".";
  }

  /** Whether the line says something that the count of each verdict does not. */
  public boolean addsToTheTally() {
    return run.lacksShards()
        || !stop().isEmpty()
        || run.cases().stream().anyMatch(CaseResult::answerChanged)
        || GateStory.tally(run.review()).isPresent()
        || (run.exitCode() == ExitCode.OK
            && run.cases().stream().anyMatch(result -> borrowed(result) || lacksItsBase(result)));
  }

  /** Whether the run is green, and each case was held to all that it should be. */
  boolean isAllClear() {
    return run.exitCode() == ExitCode.OK
        && run.metrics().anyMatch(MetricResult::judged)
        && reservations().isEmpty();
  }

  private String red() {
    List<CaseResult> changed = run.cases().stream().filter(CaseResult::answerChanged).toList();
    if (run.cases().size() == 1) {
      CaseResult only = run.cases().get(0);
      String name = run.origin() == RunResult.Origin.COMPARE ? "The new profile" : nameOf(only);
      return name
          + (changed.isEmpty()
              ? " " + only.verdict()
              : only.verdict() == Verdict.FAILED
                  ? " changed its answer, and failed"
                  : " changed its answer")
          + ".";
    }
    String tally =
        new Summary(run)
            .verdicts().entrySet().stream()
                .filter(entry -> entry.getKey().isRed())
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(joining(" and ", "Of " + all() + ", ", "."));
    return changed.isEmpty()
        ? tally
        : "The answer changed in "
            + (changed.size() == 1 ? nameOf(changed.get(0)) : Words.count(changed.size(), "case"))
            + ". "
            + tally;
  }

  private List<String> reservations() {
    return Stream.of(
            counted(result -> result.verdict() == Verdict.INCONCLUSIVE, "%d could not be decided"),
            counted(Headline::lacksItsBase, "the base could not be run for %d"),
            counted(Headline::borrowed, "in %d the base borrowed from this revision"),
            counted(result -> result.verdict() == Verdict.NEW, "%d had no baseline"),
            counted(CaseResult::couldNotRun, "%d did not run"),
            counted(CaseResult::isKnownFailure, "%d failed in a known way"),
            counted(CaseResult::isFlaky, "%d had a flaky launch"),
            GateStory.tally(run.review()))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<String> counted(Predicate<CaseResult> applies, String clause) {
    long cases = run.cases().stream().filter(applies).count();
    return cases == 0 ? Optional.empty() : Optional.of(String.format(Locale.ROOT, clause, cases));
  }

  private static boolean borrowed(CaseResult result) {
    return !result.execution().borrowed().isEmpty();
  }

  private static boolean lacksItsBase(CaseResult result) {
    return result.execution().failedBase() != null;
  }

  private static String nameOf(CaseResult result) {
    return Words.shortened(result.id(), LONGEST_ID);
  }

  private String all() {
    return Words.count(run.cases().size(), "case");
  }
}
