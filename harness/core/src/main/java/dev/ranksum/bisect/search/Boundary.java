package dev.ranksum.bisect.search;

import static dev.ranksum.bisect.search.Question.Purpose.CONFIRM;
import static dev.ranksum.bisect.search.Question.Purpose.PROBE;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Finds where a line of commits first moves the way that its ends do. A probe may be wrong, so only
 * a confirmation counts: where that fails, the probes on both sides are measured again.
 *
 * @param whole the last commit of the line against the first
 */
record Boundary(Inquiry inquiry, List<String> line, Reading whole) {
  private static final int MOST_RETREATS = 8;

  /** Two places on the line. */
  record Gap(int before, int after) {}

  /**
   * A confirmed move.
   *
   * @param sharp whether no usable commit lies within the gap
   */
  record Move(Gap gap, boolean sharp, Reading evidence) {}

  /** Empty if the move does not show again. */
  Optional<Move> find() {
    for (int retreats = 0; retreats < MOST_RETREATS; retreats++) {
      Gap gap = split(all(), place -> probe(0, place).map(this::seemsMoved));
      // An unclear commit just before the gap may hold an earlier step.
      if (gap.before > 0
          && probe(0, gap.before).filter(Reading::isUnclear).isPresent()
          && doubtProbe(gap.before)) {
        continue;
      }
      Optional<Move> move = confirm(gap, true);
      if (move.isPresent()) {
        return move;
      }
      boolean doubtsBefore = doubtProbe(gap.before);
      boolean doubtsAfter = doubtProbe(gap.after);
      if (!doubtsBefore
          && !doubtsAfter
          && !inquiry.doubt(CONFIRM, line.get(gap.before), line.get(gap.after))) {
        break;
      }
    }
    return shortestProvenStretch();
  }

  /** Where changes that each lie within the band add up, no two neighbours differ. */
  private Optional<Move> shortestProvenStretch() {
    Gap crossing = split(all(), place -> probe(0, place).map(this::hasMoved));
    int end = crossing.after;
    int start =
        split(new Gap(0, crossing.before), place -> probe(place, end).map(rest -> !hasMoved(rest)))
            .before;
    return Stream.of(new Gap(start, end), new Gap(0, end), all())
        .flatMap(gap -> confirm(gap, isSharp(gap)).stream())
        .findFirst();
  }

  private boolean isSharp(Gap gap) {
    return line.subList(gap.before + 1, gap.after).stream().allMatch(inquiry::isUnusable);
  }

  /**
   * Halves the widest stretch that is untried, so that a run of broken commits is not tried one by
   * one.
   */
  private Gap split(Gap start, IntFunction<Optional<Boolean>> isPast) {
    NavigableSet<Integer> tried = new TreeSet<>(List.of(start.before, start.after));
    while (true) {
      Gap widest = new Gap(0, 1);
      for (int place : tried.headSet(tried.last())) {
        int next = requireNonNull(tried.higher(place));
        if (next - place > widest.after - widest.before) {
          widest = new Gap(place, next);
        }
      }
      if (widest.after - widest.before == 1) {
        return new Gap(tried.first(), tried.last());
      }
      int middle = (widest.before + widest.after) / 2;
      inquiry.narrowed(tried.last() - tried.first());
      tried.add(middle);
      isPast
          .apply(middle)
          .ifPresent(
              past -> (past ? tried.tailSet(middle, false) : tried.headSet(middle, false)).clear());
    }
  }

  private Gap all() {
    return new Gap(0, line.size() - 1);
  }

  private Optional<Reading> probe(int from, int to) {
    return inquiry.ask(PROBE, line.get(from), line.get(to));
  }

  private boolean doubtProbe(int place) {
    return place > 0
        && place < line.size() - 1
        && inquiry.doubt(PROBE, line.get(0), line.get(place));
  }

  private Optional<Move> confirm(Gap gap, boolean sharp) {
    return inquiry
        .ask(CONFIRM, line.get(gap.before), line.get(gap.after))
        .filter(this::hasMoved)
        .map(evidence -> new Move(gap, sharp, evidence));
  }

  private boolean hasMoved(Reading reading) {
    return reading.change() == whole.change();
  }

  /** What stays unclear goes with the end that it is nearer to. */
  private boolean seemsMoved(Reading reading) {
    return hasMoved(reading) || (reading.isUnclear() && reading.loss() / whole.loss() > 0.5);
  }
}
