package dev.ranksum.model.result;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.review.Review;
import dev.ranksum.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one run found.
 *
 * @param testbed that of the first case that ran; each case has its own
 * @param options the command-line options that running a case again needs
 * @param orphans baseline files that belong to no case
 * @param sharding empty unless the run was split into shards
 */
public record RunResult(
    String id,
    Origin origin,
    String started,
    double seconds,
    ExitCode exitCode,
    @Nullable String commit,
    @Nullable String testbed,
    Map<String, String> tools,
    List<String> options,
    List<Problem> problems,
    List<String> warnings,
    List<BaselineFile> orphans,
    List<CaseResult> cases,
    Review review,
    Optional<Sharding> sharding) {
  /** The form of a run's id, which sorts by the time that it started. */
  public static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-\\d{3}-[0-9a-f]{6}");

  /** The command that made the results. */
  public enum Origin {
    RUN,
    COMPARE,
    BISECT;

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  public RunResult {
    tools = Collections.unmodifiableMap(new TreeMap<>(tools));
    options = List.copyOf(options);
    problems = List.copyOf(problems);
    warnings = List.copyOf(warnings);
    orphans = List.copyOf(orphans);
    cases = List.copyOf(cases);
  }

  /** How a run with these cases and problems ends. */
  public static ExitCode exitCodeOf(List<CaseResult> cases, List<Problem> problems) {
    Stream<ExitCode> ofCases =
        cases.stream()
            .map(CaseResult::verdict)
            .filter(Verdict::isRed)
            .map(verdict -> verdict == Verdict.FAILED ? ExitCode.FAILED : ExitCode.REGRESSED);
    return ExitCode.worst(Stream.concat(problems.stream().map(Problem::exitCode), ofCases));
  }

  /** Its id; of joined shards, that of the last to start, so that running one again changes it. */
  public String latestId() {
    return sharding.map(shards -> Collections.max(shards.runs().values())).orElse(id);
  }

  /** Whether these are the results of some shards, and not of all. */
  public boolean lacksShards() {
    return sharding.filter(shards -> !shards.isWhole()).isPresent();
  }

  public RunResult withWarnings(List<String> more) {
    return new RunResult(
        id,
        origin,
        started,
        seconds,
        exitCode,
        commit,
        testbed,
        tools,
        options,
        problems,
        Stream.concat(warnings.stream(), more.stream()).distinct().toList(),
        orphans,
        cases,
        review,
        sharding);
  }

  /** The cases with a changed answer lead, whatever their verdict. */
  public List<CaseResult> worstFirst() {
    Map<Boolean, List<CaseResult>> byAnswer =
        cases.stream()
            .sorted(Comparator.comparing(CaseResult::verdict, Verdict.AS_TOLD))
            .collect(Collectors.partitioningBy(CaseResult::answerChanged));
    return Stream.of(true, false)
        .flatMap(changed -> requireNonNull(byAnswer.get(changed)).stream())
        .toList();
  }

  /** One for each case that has an unjudged gate, or that {@code --fail-on} does not accept. */
  public List<Problem> objections() {
    return problems.stream()
        .filter(problem -> problem.exitCode() == ExitCode.FAIL_ON && problem.aboutCase())
        .toList();
  }

  /** The cases that keep the run from passing, and those that it stopped before, worst first. */
  public List<CaseResult> toRunAgain() {
    Set<String> faulty =
        problems.stream().filter(Problem::aboutCase).map(Problem::subject).collect(toSet());
    return worstFirst().stream()
        .filter(
            result -> result.verdict().isRed() || result.unrun() || faulty.contains(result.id()))
        .toList();
  }

  /** The options with which those cases are red. One that is red by itself needs no --fail-on. */
  public List<String> optionsToRunAgain() {
    Set<String> objected = objections().stream().map(Problem::subject).collect(toSet());
    boolean needed =
        !objected.isEmpty()
            && cases.stream()
                .anyMatch(result -> objected.contains(result.id()) && !result.verdict().isRed());
    return options.stream().filter(option -> needed || !option.startsWith("--fail-on=")).toList();
  }

  public boolean hasUnjudgedGate() {
    return cases.stream().anyMatch(CaseResult::hasUnjudgedGate)
        || problemsOfNoCase().stream().map(Problem::subject).anyMatch(Problem.RULES::equals);
  }

  /** The problems that no case's own message tells. */
  public List<Problem> problemsOfNoCase() {
    return problems.stream().filter(problem -> !problem.aboutCase()).toList();
  }

  public Stream<MetricResult> metrics() {
    return cases.stream().flatMap(result -> result.metrics().stream());
  }
}
