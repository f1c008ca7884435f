package dev.ranksum.report;

import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code run} command that a report suggests.
 *
 * @param arguments each option with its value after {@code =}
 */
public record RunAgain(List<String> arguments) {

  private static final String FAILED = "--failed";
  private static final int MOST_IDS = 6;

  /** For what was red or unrun, and no other case but the peers of those. Empty if none was. */
  public static Optional<RunAgain> of(RunResult run) {
    List<CaseResult> red = run.toRunAgain();
    if (red.isEmpty() || run.origin() != RunResult.Origin.RUN) {
      return Optional.empty();
    }
    boolean byName =
        red.size() <= MOST_IDS
            && red.stream().allMatch(result -> canBeNamed(run, result) && isPlain(result.id()));
    return Optional.of(
        with(
            run.optionsToRunAgain(),
            byName ? red.stream().map(RunAgain::filter) : Stream.of(FAILED)));
  }

  /** The command for one case; empty for results that are no run's. */
  static String commandFor(RunResult run, CaseResult result) {
    if (run.origin() != RunResult.Origin.RUN) {
      return "";
    }
    return with(
            run.options(),
            !result.verdict().isRed() || canBeNamed(run, result)
                ? Stream.of(filter(result))
                : Stream.of(FAILED, filter(result)))
        .command();
  }

  private static RunAgain with(List<String> options, Stream<String> choice) {
    return new RunAgain(Stream.concat(choice, options.stream()).toList());
  }

  private static String filter(CaseResult result) {
    return "--filter=" + Glob.literal(result.id());
  }

  /** Whether a filter with its id finds it and no other, and it is red without its peers too. */
  private static boolean canBeNamed(RunResult run, CaseResult result) {
    String id = result.id();
    return result.execution().file().startsWith("scenarios/")
        && (id.contains("[")
            || run.cases().stream()
                .map(CaseResult::id)
                .filter(other -> other.contains(id) && !other.equals(id))
                .noneMatch(other -> CaseId.isSelected(other, List.of(new Glob(Glob.literal(id))))))
        && result.metrics().stream()
            .filter(MetricResult::red)
            .noneMatch(
                metric ->
                    metric.checked().acrossCases() == Checked.Outcome.MISSED
                        || Metric.isDerivedSource(metric.definition().source()));
  }

  /** Whether an id arrives as it is, also in a list of a Maven property. */
  static boolean isPlain(String id) {
    String outside = id;
    for (String before = ""; !outside.equals(before); ) {
      before = outside;
      outside = outside.replaceAll("\\[[^\\[\\]]*]", "");
    }
    return !outside.matches("(?s).*[\\[\\],].*|\\s.*|.*\\s|")
        && !id.contains("${")
        && Words.printable(id).equals(id)
        && id.chars().noneMatch(Character::isISOControl);
  }

  /** The command for a copy of the run's results. */
  public String command() {
    return "ranksum run "
        + Proposal.words(
            arguments.stream()
                .flatMap(
                    word ->
                        word.equals(FAILED)
                            ? Stream.of(word, "--from=" + ResultsFile.NAME)
                            : Stream.of(word))
                .toList());
  }
}
