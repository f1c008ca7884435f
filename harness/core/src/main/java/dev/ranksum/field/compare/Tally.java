package dev.ranksum.field.compare;

import dev.ranksum.model.field.Difference;

/** What the cells of one field differ by. Those of boxes and of parts add up to the whole. */
final class Tally {
  private static final int MOST_BINS = 200;
  private static final int STRETCH = 1024;

  /**
   * A cell that is the worst in some respect. Of equals, the first wins, whichever thread found it.
   *
   * @param part the position of its file
   */
  record Cell(double badness, int part, long flat, double before, double now, double change) {
    static final Cell NONE = new Cell(-1, 0, 0, 0, 0, 0);

    boolean yieldsTo(double other, int otherPart, long otherFlat) {
      return other > badness
          || (other == badness && (otherPart < part || (otherPart == part && otherFlat < flat)));
    }

    Cell or(Cell other) {
      return yieldsTo(other.badness, other.part, other.flat) ? other : this;
    }
  }

  final Moments moments = new Moments();
  final long stepsABin;
  final double[] largestByStep;
  final double[] oneSidedByStep;
  private final Allowed allowed;
  private final double[] changes = new double[STRETCH];
  long differing;
  long oneSided;

  /** The largest reference value among the cells that are not equal. */
  double largestMoved;

  long firstStep = Long.MAX_VALUE;
  Cell largest = Cell.NONE;
  Cell largestDiffering = Cell.NONE;
  Cell mostRelative = Cell.NONE;
  Cell firstOneSided = Cell.NONE;

  Tally(Allowed allowed, long steps) {
    this.allowed = allowed;
    stepsABin = Math.max(1, (steps + MOST_BINS - 1) / MOST_BINS);
    largestByStep = new double[(int) Math.max(1, (steps + stepsABin - 1) / stepsABin)];
    oneSidedByStep = new double[largestByStep.length];
  }

  /** Adds cells that follow each other, and are of one step. */
  void add(Pair pair, int from, int length, int part, long flat, long step) {
    int bin = (int) (step / stepsABin);
    for (int done = 0; done < length; done += changes.length) {
      int count = Math.min(changes.length, length - done);
      double most = pair.allowedChanges(from + done, count, allowed, changes);
      // Most stretches hold no cell that will be named, and only add to the norms.
      if (Double.isNaN(most) || (most > 0 && largest.yieldsTo(most, part, flat + done))) {
        addOneByOne(pair, from + done, count, part, flat + done, step);
      } else if (most > 0) {
        moments.addAll(changes, 0, count, most);
        largestByStep[bin] = Math.max(largestByStep[bin], most);
      }
    }
  }

  private void addOneByOne(Pair pair, int from, int length, int part, long flat, long step) {
    int bin = (int) (step / stepsABin);
    long differingBefore = differing;
    double most = 0;
    for (int at = from; at < from + length; at++) {
      double change = pair.change(at);
      if (change == 0) {
        continue;
      }
      long place = flat + at - from;
      if (Double.isNaN(change)) {
        differing++;
        oneSided++;
        oneSidedByStep[bin]++;
        firstOneSided = worse(firstOneSided, 0, pair, at, part, place);
        continue;
      }
      double size = Math.abs(change);
      moments.add(change);
      largestMoved = Math.max(largestMoved, Math.abs(pair.before(at)));
      if (size >= most) {
        most = size;
        largest = worse(largest, size, pair, at, part, place);
      }
      if (!allowed.covers(pair.before(at), size)) {
        differing++;
        largestDiffering = worse(largestDiffering, size, pair, at, part, place);
        mostRelative = worse(mostRelative, size / Math.abs(pair.before(at)), pair, at, part, place);
      }
    }
    largestByStep[bin] = Math.max(largestByStep[bin], most);
    if (differing > differingBefore) {
      firstStep = Math.min(firstStep, step);
    }
  }

  private static Cell worse(Cell known, double badness, Pair pair, int at, int part, long flat) {
    return known.yieldsTo(badness, part, flat)
        ? new Cell(badness, part, flat, pair.before(at), pair.now(at), pair.change(at))
        : known;
  }

  void add(Tally other) {
    moments.add(other.moments);
    differing += other.differing;
    oneSided += other.oneSided;
    largestMoved = Math.max(largestMoved, other.largestMoved);
    firstStep = Math.min(firstStep, other.firstStep);
    largest = largest.or(other.largest);
    largestDiffering = largestDiffering.or(other.largestDiffering);
    mostRelative = mostRelative.or(other.mostRelative);
    firstOneSided = firstOneSided.or(other.firstOneSided);
    for (int bin = 0; bin < largestByStep.length; bin++) {
      largestByStep[bin] = Math.max(largestByStep[bin], other.largestByStep[bin]);
      oneSidedByStep[bin] += other.oneSidedByStep[bin];
    }
  }

  /**
   * A cell near zero moves by a large share for no reason, so that counts only beside a change of
   * some size.
   */
  Cell worst() {
    if (oneSided > 0) {
      return firstOneSided;
    }
    if (differing == 0) {
      return largest;
    }
    return mostRelative.badness <= Difference.Spot.WIDEST_SHARE
            && Math.abs(mostRelative.change) >= 0.1 * largestDiffering.badness
        ? mostRelative
        : largestDiffering;
  }
}
