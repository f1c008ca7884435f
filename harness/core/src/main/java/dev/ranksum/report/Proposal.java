package dev.ranksum.report;

import dev.ranksum.explain.Movement;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * An {@code approve} command that a report suggests.
 *
 * @param globs the cases that it names; none for all
 * @param answers the changed answers that it would make the baseline, in words
 */
public record Proposal(boolean prunes, List<String> globs, List<String> answers) {
  private static final int MOST_NAMED = 3;
  private static final int LONGEST_NAME = 200;

  /** A command can select more cases than it is meant for, and it takes the answers of them all. */
  static Proposal of(RunResult run, boolean prunes, List<String> globs) {
    List<Glob> selection = globs.stream().map(Glob::new).toList();
    return new Proposal(
        prunes,
        globs,
        run.worstFirst().stream()
            .filter(
                result ->
                    CaseId.isSelected(result.id(), selection)
                        && (prunes || result.verdict() != Verdict.FAILED))
            .flatMap(result -> answersOf(result).stream())
            .toList());
  }

  static Proposal of(CaseResult result) {
    return new Proposal(
        result.onlyLostMetrics(), List.of(Glob.literal(result.id())), answersOf(result));
  }

  /** What {@code --gate} left out is only approved by name, and what misses a check never. */
  private static List<String> answersOf(CaseResult result) {
    List<MetricResult> changed = result.changedAnswers();
    return changed.stream().anyMatch(metric -> metric.red() && metric.isPastApproval())
        ? List.of()
        : changed.stream()
            .filter(metric -> metric.gated() || !metric.gatedByScenario())
            .map(metric -> name(metric) + " in " + Words.shortened(result.id(), LONGEST_NAME))
            .toList();
  }

  static String name(MetricResult answer) {
    return Words.shortened(Movement.subject(answer), LONGEST_NAME)
        + " "
        + Movement.of(answer)
        + (answer.gated() ? "" : " (not gated)");
  }

  static String some(List<String> answers) {
    return Words.some(answers, MOST_NAMED);
  }

  public List<String> arguments() {
    return Stream.concat(prunes ? Stream.of("--prune") : Stream.empty(), globs.stream()).toList();
  }

  /** The command for a copy of the run's results. */
  public String command() {
    return ("ranksum approve --from "
            + ResultsFile.NAME
            + " --reason WHY "
            + Shell.join(arguments()))
        .strip();
  }

  /** The first few changed answers, and how many more there are; empty if there is none. */
  public String namedAnswers() {
    return some(answers);
  }
}
