package dev.ranksum.run.shard;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.result.UncheckedAgreement;
import dev.ranksum.model.review.Reach;
import dev.ranksum.model.review.Review;
import dev.ranksum.model.review.Since;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.review.Changes;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes of the parts of a run what an unsharded run would have found. */
final class ShardJoiner {
  /** The subject of the problem that something is missing. */
  static final String MISSING = "shards";

  private static final int MOST_NAMED = 5;

  private final List<ShardResults> parts;
  private final Sharding sharding;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<CaseResult> cases;

  /** For parts that {@link OneRun} has checked, in any order. */
  ShardJoiner(List<ShardResults> given) {
    parts =
        given.stream()
            .sorted(Comparator.comparingInt(part -> part.sharding().held().get(0).index()))
            .toList();
    Sharding first = parts.get(0).sharding();
    Map<Integer, String> runs = new HashMap<>();
    Set<Problem> idle = new LinkedHashSet<>(first.idle());
    for (ShardResults part : parts) {
      runs.putAll(part.sharding().runs());
      idle.retainAll(Set.copyOf(part.sharding().idle()));
    }
    sharding =
        new Sharding(
            first.count(),
            runs,
            first.cases(),
            first.terms(),
            first.edits(),
            List.copyOf(idle),
            parts.stream().flatMap(part -> part.sharding().doubts().stream()).toList());
    first.cases().forEach(id -> positions.putIfAbsent(id, positions.size()));
    cases =
        all(RunResult::cases)
            .sorted(Comparator.comparingInt(result -> positionOf(result.id())))
            .toList();
  }

  /** It has the id of the shard that started first, and took as long as the slowest. */
  RunResult run() {
    RunResult earliest = runs().min(Comparator.comparing(RunResult::id)).orElseThrow();
    Review review = review();
    List<Problem> problems = problems(review);
    Optional<CaseResult> firstThatRan =
        cases.stream().filter(result -> result.execution().testbed() != null).findFirst();
    return new RunResult(
        earliest.id(),
        RunResult.Origin.RUN,
        earliest.started(),
        runs().mapToDouble(RunResult::seconds).max().orElseThrow(),
        RunResult.exitCodeOf(cases, problems),
        earliest.commit(),
        firstThatRan.map(result -> result.execution().testbed()).orElse(null),
        firstThatRan.map(this::tools).orElse(earliest.tools()),
        earliest.options(),
        problems,
        warnings(),
        all(RunResult::orphans).distinct().toList(),
        cases,
        review,
        Optional.of(sharding));
  }

  /**
   * Those of the shard of the first case that ran. They go into the approval of every case, so
   * those that a shard on another testbed does not share are left out.
   */
  private Map<String, String> tools(CaseResult first) {
    RunResult own =
        runs()
            .filter(run -> run.cases().stream().anyMatch(result -> result.id().equals(first.id())))
            .findFirst()
            .orElseThrow();
    Map<String, String> tools = new HashMap<>(own.tools());
    runs()
        .filter(run -> run.testbed() != null && !run.testbed().equals(own.testbed()))
        .forEach(run -> tools.entrySet().retainAll(run.tools().entrySet()));
    return tools;
  }

  private List<Problem> problems(Review review) {
    Set<Problem> problems = new LinkedHashSet<>();
    missing().ifPresent(problems::add);
    all(RunResult::problems)
        .filter(problem -> problem.aboutCase() || !problem.subject().equals(MISSING))
        .forEach(problems::add);
    if (sharding.isWhole()
        && !cases.isEmpty()
        && cases.stream().allMatch(CaseResult::couldNotRun)) {
      sharding.held().forEach(shard -> problems.remove(NothingRan.in(shard)));
      problems.add(NothingRan.because(NothingRan.ALL_SKIPPED));
    }
    idle().filter(problem -> !problem.isWarning()).forEach(problems::add);
    List<Problem> sorted = new ArrayList<>(problems);
    sorted.sort(
        Comparator.comparing(Problem::exitCode)
            .thenComparingInt(problem -> problem.aboutCase() ? positionOf(problem.subject()) : -1));
    // Each shard has named only the gates of its own cases.
    if (!review.weakened().isEmpty()
        && sorted.removeIf(
            problem -> !problem.aboutCase() && problem.subject().equals(Gating.GATES))) {
      sorted.add(Gating.weakened(review.weakened()));
    }
    return sorted;
  }

  private Stream<Problem> idle() {
    return sharding.isWhole() ? sharding.idle().stream() : Stream.empty();
  }

  private Optional<Problem> missing() {
    Set<String> absent = new LinkedHashSet<>(sharding.cases());
    cases.forEach(result -> absent.remove(result.id()));
    String unjudged =
        absent.isEmpty()
            ? ""
            : ", so there is no verdict for "
                + Words.count(absent.size(), "case")
                + ": "
                + Words.some(absent, MOST_NAMED);
    if (sharding.isWhole()) {
      return absent.isEmpty()
          ? Optional.empty()
          : Optional.of(
              new Problem(
                  ExitCode.FAILED,
                  MISSING,
                  "the shards have not run all that they were dealt"
                      + unjudged
                      + ". Run each shard whole, with the same scenarios."));
    }
    return Optional.of(
        new Problem(
            ExitCode.FAILED,
            MISSING,
            Sharding.name(sharding.missing())
                + (sharding.missing().size() == 1 ? " is" : " are")
                + " missing"
                + unjudged
                + ". Give the results of all "
                + sharding.count()
                + " shards."));
  }

  /**
   * In the order of a run: those about the plan, about each case, about idle rules, and about
   * same_across.
   */
  private List<String> warnings() {
    Set<String> plain = new LinkedHashSet<>();
    for (ShardResults part : parts) {
      Set<String> own = new LinkedHashSet<>(part.run().warnings());
      UncheckedAgreement.warnings(part.sharding().doubts()).forEach(own::remove);
      plain.addAll(own);
    }
    List<String> idle = idle().filter(Problem::isWarning).map(Problem::message).toList();
    idle.forEach(plain::remove);
    return Stream.of(
            plain.stream()
                .sorted(
                    Comparator.comparingInt(
                        warning -> positions.getOrDefault(warning.split(": ", 2)[0], -1))),
            idle.stream(),
            UncheckedAgreement.warnings(sharding.doubts()).stream(),
            movedBase().stream())
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  /** Each case was still held to a base, so this is no reason to refuse the results. */
  private Optional<String> movedBase() {
    List<String> commits =
        runs()
            .filter(run -> !run.review().base().isEmpty())
            .flatMap(RunResult::metrics)
            .flatMap(metric -> metric.against().stream())
            .filter(id -> id.matches("\\p{XDigit}+"))
            .distinct()
            .toList();
    return commits.size() < 2
        ? Optional.empty()
        : Optional.of(
            "the base moved between the shards, which were judged against "
                + Words.some(commits, MOST_NAMED)
                + ". Give --against a commit.");
  }

  private Review review() {
    Map<String, Since> since = new HashMap<>();
    runs().forEach(run -> since.putAll(run.review().since()));
    return new Review(
        parts.get(0).run().review().base(),
        Changes.joined(all(run -> run.review().gates()), Comparator.comparingInt(this::positionOf)),
        since,
        runs()
            .map(run -> run.review().folder())
            .filter(folder -> !folder.isEmpty())
            .findFirst()
            .orElse(""),
        runs().flatMap(run -> run.review().reach().stream()).reduce(Reach::and));
  }

  /** A case that only the base has comes last. */
  private int positionOf(String id) {
    return positions.getOrDefault(id, positions.size());
  }

  private Stream<RunResult> runs() {
    return parts.stream().map(ShardResults::run);
  }

  private <T> Stream<T> all(Function<RunResult, List<T>> items) {
    return runs().map(items).flatMap(List::stream);
  }
}
