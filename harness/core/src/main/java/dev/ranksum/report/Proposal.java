package dev.ranksum.report;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.Movement;
import dev.ranksum.explain.review.Cause;
import dev.ranksum.model.result.CaseNames;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An {@code approve} command that a report suggests. It takes what it is meant for, and no more.
 *
 * @param run the id of the run that it is for
 * @param arguments each option with its value after {@code =}
 * @param answers the changed answers that it would make the baseline, in words
 * @param deletesOrphans whether it deletes the baselines whose case is gone
 */
public record Proposal(
    String run, List<String> arguments, List<String> answers, boolean deletesOrphans) {
  private static final String ORPHANS = "baselines/*";
  private static final int MOST_NAMED = 3;
  private static final int MOST_IDS = 6;
  private static final int MOST_WORDS = 12;
  private static final int LONGEST_NAME = 200;

  /**
   * For the cases that are worth approving. Baselines without a case are only deleted once no case
   * is red.
   */
  static Proposal of(RunResult run, List<CaseResult> cases, boolean hasOrphans) {
    boolean orphans = hasOrphans && cases.stream().noneMatch(result -> result.verdict().isRed());
    List<String> losses = lossesOf(cases);
    List<String> words =
        naming(run, cases.stream().map(CaseResult::id).toList())
            // "--prune-only CASE CASE" would read like a mistake.
            .filter(names -> Collections.disjoint(names, losses))
            .map(names -> Stream.concat(pruning(losses).stream(), names.stream()).toList())
            .filter(all -> all.size() <= MOST_WORDS)
            .orElse(losses.isEmpty() ? List.of("--suggested") : List.of("--suggested", "--prune"));
    return new Proposal(
        run.latestId(),
        Stream.concat(pruning(orphans ? List.of(ORPHANS) : List.of()).stream(), words.stream())
            .toList(),
        cases.stream().flatMap(result -> answersOf(result).stream()).toList(),
        orphans);
  }

  /** For one finding in all its cases. */
  static Proposal of(RunResult run, Cause cause) {
    String finding = "--finding=" + cause.key();
    return new Proposal(
        run.latestId(),
        cause.losses().isEmpty() ? List.of(finding) : List.of(finding, "--prune"),
        cause
            .cases()
            .flatMap(
                result ->
                    result.changedAnswers().stream()
                        .filter(answer -> cause.has(result, answer))
                        .map(answer -> name(answer, result)))
            .toList(),
        false);
  }

  /** A few words that are shown to select these cases and no other, if there are such. */
  private static Optional<List<String>> naming(RunResult run, List<String> chosen) {
    Set<String> taken = Set.copyOf(chosen);
    // An approval passes over a skipped case, which so needs no word.
    List<String> others =
        run.cases().stream()
            .filter(result -> result.verdict() != Verdict.SKIPPED)
            .map(CaseResult::id)
            .filter(id -> !taken.contains(id))
            .toList();
    if (chosen.isEmpty()) {
      return Optional.of(others.isEmpty() ? List.of() : List.of("--except=*"));
    }
    List<String> named = names(chosen, others);
    List<String> excepted = names(others, chosen);
    // Of some shards, only named cases are approved.
    boolean byException =
        !run.lacksShards() && chosen.size() > MOST_IDS && excepted.size() < named.size();
    List<String> words = byException ? excepted : named;
    if (words.size() > (byException ? MOST_IDS : MOST_WORDS)
        || !words.stream().allMatch(RunAgain::isPlain)) {
      return Optional.empty();
    }
    List<Glob> globs = words.stream().map(Glob::new).toList();
    Set<String> selected =
        new CaseNames(run).select(byException ? List.of() : globs, byException ? globs : List.of());
    return selected.containsAll(chosen) && others.stream().noneMatch(selected::contains)
        ? Optional.of(words.stream().map(word -> (byException ? "--except=" : "") + word).toList())
        : Optional.empty();
  }

  /** The ids of a few cases. Of many, a scenario that has none of the others goes by its name. */
  private static List<String> names(List<String> ids, List<String> others) {
    Set<String> split = others.stream().map(CaseId::scenarioOf).collect(toSet());
    return ids.stream()
        .map(
            id ->
                ids.size() <= MOST_IDS || split.contains(CaseId.scenarioOf(id))
                    ? id
                    : CaseId.scenarioOf(id))
        .distinct()
        .map(Glob::literal)
        .toList();
  }

  static Proposal of(RunResult run, CaseResult result) {
    return ofCase(run, result, List.of(), answersOf(result));
  }

  /** For some metrics of a case. */
  static Proposal of(RunResult run, CaseResult result, List<Choice> metrics) {
    return ofCase(
        run,
        result,
        metrics.stream().map(metric -> "--metric=" + metric.glob()).toList(),
        metrics.stream().flatMap(metric -> metric.answers().stream()).toList());
  }

  private static Proposal ofCase(
      RunResult run, CaseResult result, List<String> options, List<String> answers) {
    return new Proposal(
        run.latestId(),
        Stream.of(pruning(lossesOf(List.of(result))), options, List.of(Glob.literal(result.id())))
            .flatMap(List::stream)
            .toList(),
        answers,
        false);
  }

  /** The cases that cannot be approved unless they are pruned. */
  private static List<String> lossesOf(List<CaseResult> cases) {
    return cases.stream()
        .filter(CaseResult::onlyLostMetrics)
        .map(result -> Glob.literal(result.id()))
        .toList();
  }

  private static List<String> pruning(List<String> globs) {
    return globs.stream().map(glob -> "--prune-only=" + glob).toList();
  }

  /** What {@code --gate} left out is only approved by name. */
  static List<String> answersOf(CaseResult result) {
    return result.changedAnswers().stream()
        .filter(metric -> metric.gated() || !metric.gatedByScenario())
        .map(metric -> name(metric, result))
        .toList();
  }

  private static String name(MetricResult answer, CaseResult result) {
    return name(answer) + " in " + Words.shortened(result.id(), LONGEST_NAME);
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

  /** The arguments as a shell reads them. */
  public String words() {
    return words(arguments);
  }

  static String words(List<String> arguments) {
    return Shell.join(
        arguments.stream()
            .flatMap(
                word -> word.startsWith("--") ? Stream.of(word.split("=", 2)) : Stream.of(word))
            .toList());
  }

  /** The command for a copy of the run's results. */
  public String command() {
    return ("ranksum approve --from "
            + ResultsFile.NAME
            + " --run "
            + Shell.quote(run)
            + " --reason WHY "
            + words())
        .strip();
  }

  /** The first few changed answers, and how many more there are; empty if there is none. */
  public String namedAnswers() {
    return some(answers);
  }
}
