package dev.ranksum.explain.path;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.path.PathShare.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a path is longer.
 *
 * @param weight how much of the gain it explains
 */
record PathCause(double weight, String words, PathShare.@Nullable Line line) {
  /**
   * All that can be told, the weightiest first.
   *
   * @param work today's instructions, by function and line
   */
  static List<PathCause> of(PathChange change, Breakdown work) {
    List<PathCause> causes = new ArrayList<>();
    Stream.of(
            queue(change),
            idleThreads(change),
            lostThreads(change, work),
            waitingRanks(change),
            network(change),
            unfollowed(change))
        .forEach(cause -> cause.filter(one -> one.weight > 0).ifPresent(causes::add));
    causes.sort(Comparator.comparingDouble(PathCause::weight).reversed());
    return causes;
  }

  private static Predicate<PathShare> of(Use use) {
    return share -> share.use() == use;
  }

  private static String placeOf(PathShare share) {
    if (share.line() != null) {
      return " at " + share.line().place();
    }
    if (!share.function().isEmpty()) {
      return " in " + share.function();
    }
    return share.what().startsWith("MPI_") && share.use() != Use.UNFOLLOWED
        ? " in " + share.what()
        : "";
  }

  private static PathCause at(PathShare share, double weight, String before, String after) {
    return new PathCause(weight, before + placeOf(share) + after, share.line());
  }

  /** Those that have had their turn idle until the last has. */
  private static Optional<PathCause> queue(PathChange change) {
    double weight = change.gain(Use.QUEUE);
    return change
        .leading(of(Use.QUEUE))
        .map(
            share ->
                at(
                    share,
                    weight + Math.min(2 * weight, Math.max(0, change.gain(Use.IDLE))),
                    "the threads queue at the " + share.what(),
                    ""));
  }

  private static Optional<PathCause> idleThreads(PathChange change) {
    double weight = change.gain(Use.IDLE) - 2 * Math.max(0, change.gain(Use.QUEUE));
    return change
        .leading(of(Use.IDLE))
        .map(
            idle -> {
              int earlier = change.threadsBefore(idle.function());
              int threads =
                  change.now().shares().stream()
                      .filter(one -> one.use() == Use.PARALLEL && one.threads() > 0)
                      .filter(one -> one.function().equals(idle.function()))
                      .mapToInt(PathShare::threads)
                      .min()
                      .orElse(earlier);
              return threads < earlier
                  ? fewerThreads(weight, idle.function(), threads, earlier, idle.line())
                  : at(idle, weight, "the threads' work is uneven", "");
            });
  }

  private static PathCause fewerThreads(
      double weight, String function, int threads, int earlier, PathShare.@Nullable Line line) {
    return new PathCause(
        weight,
        function
            + " now runs on "
            + threads
            + (threads == 1 ? " thread of " : " threads of ")
            + earlier
            + (line == null ? "" : " (" + line.place() + ")"),
        line);
  }

  /** A region is gone, or has a smaller team. */
  private static Optional<PathCause> lostThreads(PathChange change, Breakdown work) {
    double weight =
        change.gain(Use.SERIAL)
            + change.gain(Use.PARALLEL)
            - Math.max(0, change.gainInWork()) / change.now().ranks();
    Optional<PathShare> smaller =
        change
            .leading(of(Use.PARALLEL))
            .filter(one -> one.threads() < change.threadsBefore(one.function()));
    if (smaller.isPresent() && change.gain(Use.PARALLEL) > change.gain(Use.SERIAL)) {
      PathShare team = smaller.get();
      int earlier = change.threadsBefore(team.function());
      return Optional.of(
          fewerThreads(weight, team.function(), team.threads(), earlier, team.line()));
    }
    return change
        .lostRegion()
        .map(
            region ->
                fewerThreads(
                    Math.min(weight, change.loss(region) * region.threads()),
                    region.function(),
                    1,
                    region.threads(),
                    serialLine(change, work, region.function())));
  }

  /** Where other regions remain, the function's heaviest line may be in one of those. */
  private static PathShare.@Nullable Line serialLine(
      PathChange change, Breakdown work, String function) {
    if (PathChange.parallelIn(change.now(), function) == 0) {
      return heaviestLine(work, function);
    }
    return change
        .leading(of(Use.SERIAL).and(one -> one.function().equals(function)))
        .filter(one -> change.gain(one) > one.value() / 2)
        .map(PathShare::line)
        .orElse(null);
  }

  private static PathShare.@Nullable Line heaviestLine(Breakdown work, String function) {
    return work.routines().stream()
        .filter(routine -> routine.name().equals(function))
        .map(Routine::lines)
        .flatMap(List::stream)
        .map(CodeLine::onAPath)
        .findFirst()
        .orElse(null);
  }

  /**
   * The ranks that a chain has passed wait again at the next collective, which is not its cause.
   */
  private static Optional<PathCause> waitingRanks(PathChange change) {
    double weight = change.gain(Use.WAITING);
    boolean isInTurn = change.gainInTurns() > weight / 2;
    Optional<PathShare> chain =
        change
            .leading(of(Use.WAITING).and(one -> isOfMessages(one.what())))
            .filter(one -> isInTurn && change.gain(one) > weight / 10);
    if (chain.isPresent()) {
      return Optional.of(at(chain.get(), weight, "ranks now wait for each other in turn", ""));
    }
    // A slower network makes ranks wait for each other too.
    double own = weight - Math.max(0, change.gainOfTheNetwork() - change.gain(Use.TRANSFER));
    // Those that others have waited for at a new call make up for it at the next.
    return change
        .leading(of(Use.WAITING).and(one -> change.isNew(one) && change.gain(one) > weight / 4))
        .or(() -> change.leading(of(Use.WAITING)))
        .map(
            share ->
                isInTurn
                    ? at(share, own, "ranks now wait", ", each time for another rank")
                    : at(share, own, "ranks wait longer for the busiest one", ""));
  }

  private static boolean isOfMessages(String call) {
    return call.matches("MPI_(Wait|Test|Request_).*|(?i).*(send|recv|probe).*");
  }

  private static Optional<PathCause> network(PathChange change) {
    double weight = change.gainOfTheNetwork() - change.gain(Use.UNFOLLOWED);
    boolean carriesMore = change.now().traffic() - change.before().traffic() > weight / 2;
    return change
        .leading(of(Use.TRANSFER))
        .map(
            share ->
                carriesMore
                    ? at(share, weight, "more or larger messages take longer", "")
                    : at(share, weight, "the wait", " no longer overlaps the computation"));
  }

  private static Optional<PathCause> unfollowed(PathChange change) {
    return change
        .leading(of(Use.UNFOLLOWED))
        .map(
            share ->
                at(
                    share,
                    change.gain(Use.UNFOLLOWED),
                    "more goes to " + (share.what().isEmpty() ? "work" : share.what()),
                    ", which the model does not follow"));
  }
}
