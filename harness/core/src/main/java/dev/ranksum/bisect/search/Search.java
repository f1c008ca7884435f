package dev.ranksum.bisect.search;

import static dev.ranksum.bisect.search.Question.Purpose.ENDS;
import static dev.ranksum.bisect.search.Question.Purpose.PROBE;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Walks from the good commit to the bad one, move by move: it finds the first, takes the commit
 * after it as the new start, and goes on while the bad end still differs from that.
 */
public final class Search {
  /** A result that every commit changes would have each of them built. */
  private static final int MOST_MOVES = 8;

  private final CommitGraph graph;
  private final Inquiry inquiry;
  private final List<Loss> undone = new ArrayList<>();
  private final List<Doubt> doubts = new ArrayList<>();

  private Search(CommitGraph graph, Oracle oracle) {
    this.graph = graph;
    inquiry = new Inquiry(oracle);
  }

  /** The good commit must be an ancestor of the bad one. */
  public static Trail run(CommitGraph graph, Oracle oracle, String good, String bad) {
    Search search = new Search(graph, oracle);
    Optional<Reading> ends = search.inquiry.insist(ENDS, good, bad);
    List<Loss> steps =
        ends.filter(Reading::isWorse)
            .map(whole -> search.along(graph.line(good, bad), whole))
            .orElse(List.of());
    return new Trail(
        ends,
        steps,
        List.copyOf(search.undone),
        List.copyOf(search.doubts),
        search.inquiry.unusable());
  }

  private List<Loss> along(List<String> line, Reading whole) {
    String good = line.get(0);
    String bad = line.get(line.size() - 1);
    List<Loss> steps = new ArrayList<>();
    List<String> rest = line;
    Optional<Reading> ahead = Optional.of(whole);
    for (int moves = 0; ahead.map(Reading::change).orElse(null) != Reading.Change.SAME; moves++) {
      Optional<Doubt.Cause> obstacle = obstacle(rest.get(0), ahead, moves);
      Optional<Boundary.Move> move =
          obstacle.isPresent()
              ? Optional.empty()
              : new Boundary(inquiry, rest, ahead.orElseThrow()).find();
      if (move.isEmpty()) {
        doubts.add(
            new Doubt(
                obstacle.orElse(
                    inquiry.isUnusable(rest.get(0))
                        ? Doubt.Cause.UNUSABLE
                        : Doubt.Cause.UNCONFIRMED),
                rest.get(0),
                bad));
        break;
      }
      Boundary.Gap gap = move.get().gap();
      String before = rest.get(gap.before());
      String after = rest.get(gap.after());
      if (gap.before() > 0) {
        forgetIfUndone(steps, good, before);
        if (inquiry.ask(PROBE, rest.get(0), before).filter(Reading::isUnclear).isPresent()) {
          doubts.add(new Doubt(Doubt.Cause.UNCLEAR, rest.get(0), before));
        }
      }
      boolean takesBack = forgetIfUndone(steps, good, after);
      if (move.get().evidence().isWorse() && !takesBack) {
        steps.addAll(stepsOf(rest.subList(gap.before(), gap.after() + 1), move.get()));
      }
      if (after.equals(bad)) {
        break;
      }
      rest = rest.subList(gap.after(), rest.size());
      ahead = inquiry.ask(ENDS, after, bad);
    }
    return steps;
  }

  private Optional<Doubt.Cause> obstacle(String start, Optional<Reading> ahead, int moves) {
    if (ahead.isEmpty()) {
      return Optional.of(Doubt.Cause.UNUSABLE);
    }
    if (ahead.get().isUnclear()) {
      return Optional.of(Doubt.Cause.UNCLEAR);
    }
    if (moves == MOST_MOVES) {
      return Optional.of(Doubt.Cause.NOT_SEARCHED);
    }
    if (inquiry.repeats(start)) {
      return Optional.empty();
    }
    return Optional.of(inquiry.isUnusable(start) ? Doubt.Cause.UNUSABLE : Doubt.Cause.UNREPEATABLE);
  }

  /** Where a commit is as good as the good one, no loss before it is part of the bad end's. */
  private boolean forgetIfUndone(List<Loss> steps, String good, String commit) {
    boolean level =
        !steps.isEmpty()
            && inquiry.insist(PROBE, good, commit).filter(Reading::isNoWorse).isPresent();
    if (level) {
      undone.addAll(steps);
      steps.clear();
    }
    return level;
  }

  private List<Loss> stepsOf(List<String> stretch, Boundary.Move move) {
    String from = stretch.get(0);
    String to = stretch.get(stretch.size() - 1);
    return move.sharp()
        ? new Merges(graph, inquiry, this::along).explain(stretch, move.evidence())
        : List.of(new Loss(Loss.Shape.GRADUAL, from, to, graph.between(from, to), move.evidence()));
  }
}
