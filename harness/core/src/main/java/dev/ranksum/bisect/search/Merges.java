package dev.ranksum.bisect.search;

import static dev.ranksum.bisect.search.Question.Purpose.CONFIRM;
import static dev.ranksum.bisect.search.Question.Purpose.ENDS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Follows a loss into the branches that were merged where it came in. A branch is held to the
 * commit that it forked from, since it lacks whatever the main line has gained or lost meanwhile.
 *
 * @param search finds the steps of a line whose last commit is worse than its first
 */
record Merges(
    CommitGraph graph, Inquiry inquiry, BiFunction<List<String>, Reading, List<Loss>> search) {
  /** A merged branch, from its fork to its tip. */
  private record Branch(String fork, String tip, List<Loss> steps, Set<String> uncleared) {}

  /** The steps behind a loss between two commits of a line that have no usable one between them. */
  List<Loss> explain(List<String> stretch, Reading evidence) {
    String from = stretch.get(0);
    String to = stretch.get(stretch.size() - 1);
    List<Branch> branches = new ArrayList<>();
    for (int i = 1; i < stretch.size(); i++) {
      String previous = stretch.get(i - 1);
      String merge = stretch.get(i);
      for (String tip : graph.parentsOf(merge)) {
        graph
            .fork(previous, tip)
            .filter(fork -> !fork.equals(tip))
            .map(fork -> examine(previous, fork, tip, merge))
            .ifPresent(branches::add);
      }
    }
    Set<String> open = new HashSet<>(stretch);
    branches.forEach(branch -> open.addAll(branch.uncleared));
    List<String> suspects = graph.between(from, to).stream().filter(open::contains).toList();
    List<Branch> guilty = branches.stream().filter(branch -> !branch.steps.isEmpty()).toList();
    if (guilty.isEmpty()) {
      return List.of(Loss.among(suspects, from, to, evidence));
    }
    List<Loss> steps = new ArrayList<>();
    guilty.forEach(branch -> steps.addAll(branch.steps));
    if (guilty.size() == 1) {
      String tip = guilty.get(0).tip;
      beyond(guilty.get(0), from, to)
          .ifPresent(more -> steps.add(Loss.among(suspects, tip, to, more)));
    }
    return steps;
  }

  /**
   * A merge can add a loss of its own to its branch's. That shows only if the main line has not
   * moved.
   */
  private Optional<Reading> beyond(Branch branch, String from, String to) {
    boolean level =
        branch.fork.equals(from)
            || inquiry
                .ask(ENDS, branch.fork, from)
                .filter(main -> main.change() == Reading.Change.SAME)
                .isPresent();
    return level ? inquiry.ask(CONFIRM, branch.tip, to).filter(Reading::isWorse) : Optional.empty();
  }

  /**
   * After criss-cross merges, a branch has more in common with the main line than its fork. A loss
   * in that part is no news to the main line, and a gain there may hide a loss that is.
   */
  private Branch examine(String main, String fork, String tip, String merge) {
    List<String> line = graph.line(fork, tip);
    Set<String> news = Set.copyOf(graph.between(main, tip));
    boolean crissCross = news.size() < graph.between(fork, tip).size();
    Set<String> uncleared = new HashSet<>(news);
    while (line.size() > 1) {
      String first = line.get(0);
      String last = line.get(line.size() - 1);
      Optional<Reading> ends = inquiry.insist(ENDS, first, last);
      if (ends.isPresent()) {
        List<Loss> all = ends.get().isWorse() ? search.apply(line, ends.get()) : List.of();
        List<Loss> steps =
            all.stream()
                .filter(step -> news.containsAll(step.suspects()))
                .map(step -> step.mergedBy(merge))
                .toList();
        boolean clean =
            crissCross ? ends.get().change() == Reading.Change.SAME : ends.get().isNoWorse();
        if (clean || !steps.isEmpty()) {
          graph.between(first, last).forEach(uncleared::remove);
        }
        return new Branch(fork, tip, steps, uncleared);
      }
      line =
          inquiry.isUnusable(first)
              ? line.subList(1, line.size())
              : line.subList(0, line.size() - 1);
    }
    return new Branch(fork, tip, List.of(), uncleared);
  }
}
