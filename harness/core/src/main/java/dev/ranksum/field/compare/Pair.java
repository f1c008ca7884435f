package dev.ranksum.field.compare;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.Fill;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The same box of two variables of one shape. */
final class Pair {
  private final Variable first;
  private final Variable second;
  private final Cells before;
  private final Cells now;
  private final short @Nullable [] restsBefore;
  private final short @Nullable [] restsNow;

  Pair(Variable first, Variable second, int room) {
    this.first = first;
    this.second = second;
    before = new Cells(room);
    now = new Cells(room);
    restsBefore = first.type().isWide() ? before.rests() : null;
    restsNow = second.type().isWide() ? now.rests() : null;
  }

  void read(Box box) throws IOException {
    first.read(box, before);
    second.read(box, now);
  }

  double before(int at) {
    return before.values()[at];
  }

  double now(int at) {
    return now.values()[at];
  }

  /**
   * Finite, or NaN where only one side has a number, or the two have different kinds of no number.
   */
  double change(int at) {
    double one = before(at);
    double other = now(at);
    double change = other - one;
    if (Math.abs(change) <= Double.MAX_VALUE) {
      return restsBefore == null && restsNow == null
          ? change
          : change + (restOf(restsNow, at) - restOf(restsBefore, at));
    }
    if (Double.isFinite(one) && Double.isFinite(other)) {
      return Math.copySign(Double.MAX_VALUE, change);
    }
    return one == other
            || (Double.isNaN(one) && Double.isNaN(other) && Fill.is(one) == Fill.is(other))
        ? 0
        : Double.NaN;
  }

  /**
   * Puts the changes of some cells into an array, and returns the largest size among them. It gives
   * up with NaN at a cell that is not plainly within what is allowed.
   */
  double allowedChanges(int from, int length, Allowed allowed, double[] changes) {
    if (restsBefore != null || restsNow != null) {
      return Double.NaN;
    }
    double[] old = before.values();
    double[] fresh = now.values();
    double most = 0;
    for (int i = 0; i < length; i++) {
      changes[i] = fresh[from + i] - old[from + i];
      double size = Math.abs(changes[i]);
      if (!allowed.covers(old[from + i], size)) {
        return Double.NaN;
      }
      if (size > most) {
        most = size;
      }
    }
    return Double.isFinite(most) ? most : Double.NaN;
  }

  private static int restOf(short @Nullable [] rests, int at) {
    return rests == null ? 0 : rests[at];
  }
}
