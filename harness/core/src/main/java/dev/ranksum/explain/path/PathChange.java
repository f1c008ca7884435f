package dev.ranksum.explain.path;

import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.path.PathShare.Use;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Two summaries of a path. A gain is in weighted instructions of a mean rank. */
record PathChange(CriticalPath before, CriticalPath now) {
  double gain() {
    return now.length() - before.length();
  }

  double gain(Use use) {
    return now.spentOn(use) - before.spentOn(use);
  }

  double gainInWork() {
    return now.work() - before.work();
  }

  double gainOfTheBusiest() {
    return busiest(now) - busiest(before);
  }

  /** In what the busiest thread would wait on a network that costs nothing. */
  double gainInTurns() {
    return ideal(now) - ideal(before) - gainOfTheBusiest();
  }

  double gainOfTheNetwork() {
    return gain() - (ideal(now) - ideal(before));
  }

  static double busiest(CriticalPath path) {
    return ideal(path) * path.efficiency().serialisation();
  }

  private static double ideal(CriticalPath path) {
    return path.length() * path.efficiency().transfer();
  }

  /** A line that was edited is known by its function. */
  double gain(PathShare share) {
    List<PathShare> earlier =
        before.shares().stream().filter(one -> isInTheSameFunction(one, share)).toList();
    Optional<PathShare> same = earlier.stream().filter(one -> isAtOneLine(one, share)).findFirst();
    return share.value()
        - same.or(
                () ->
                    earlier.stream()
                        .filter(one -> one.what().equals(share.what()))
                        .filter(one -> now.shares().stream().noneMatch(it -> isAtOneLine(one, it)))
                        .findFirst())
            .map(PathShare::value)
            .orElse(0.0);
  }

  /** Whether its function has spent nothing on such a call before. */
  boolean isNew(PathShare share) {
    return before.shares().stream()
        .noneMatch(
            one -> one.function().equals(share.function()) && one.what().equals(share.what()));
  }

  private static boolean isInTheSameFunction(PathShare one, PathShare other) {
    return one.use() == other.use() && one.function().equals(other.function());
  }

  private static boolean isAtOneLine(PathShare one, PathShare other) {
    return isInTheSameFunction(one, other) && markOf(one).equals(markOf(other));
  }

  private static String markOf(PathShare share) {
    PathShare.Line line = share.line();
    return line == null ? share.what() : line.mark();
  }

  /** The share that has gained most, of those that say what or where they are. */
  Optional<PathShare> leading(Predicate<PathShare> among) {
    return now.shares().stream()
        .filter(one -> !one.function().isEmpty() || !one.what().isEmpty())
        .filter(among.and(one -> gain(one) > 0))
        .max(Comparator.comparingDouble(this::gain));
  }

  /** The parallel work of a function, in the form that a summary has it. */
  static double parallelIn(CriticalPath path, String function) {
    return path.shares().stream()
        .filter(one -> one.use() == Use.PARALLEL && one.function().equals(function))
        .mapToDouble(PathShare::value)
        .sum();
  }

  /** The earlier region whose function has lost most of its parallel work. */
  Optional<PathShare> lostRegion() {
    return before.shares().stream()
        .filter(one -> one.use() == Use.PARALLEL && !one.function().isEmpty() && loss(one) > 0)
        .max(Comparator.comparingDouble(this::loss));
  }

  double loss(PathShare region) {
    return parallelIn(before, region.function()) - parallelIn(now, region.function());
  }

  /** How many threads had work in the regions of a function. */
  int threadsBefore(String function) {
    return before.shares().stream()
        .filter(one -> one.function().equals(function))
        .mapToInt(PathShare::threads)
        .max()
        .orElse(0);
  }
}
