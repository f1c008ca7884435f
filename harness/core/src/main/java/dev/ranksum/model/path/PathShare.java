package dev.ranksum.model.path;

import dev.ranksum.model.code.CodeLine;
import org.jspecify.annotations.Nullable;

/**
 * What a mean rank spends in one way, at one place.
 *
 * @param what an MPI function, or a construct such as {@code critical section}; may be empty
 * @param function empty for what has no place, and for the sum of the small shares
 * @param threads of a parallel region, how many had work; else 0
 */
public record PathShare(
    Use use, String what, String function, @Nullable CodeLine line, double value, int threads) {
  /** Within a parallel region, each is the mean over the threads of the team. */
  public enum Use {
    /** Work outside parallel regions. */
    SERIAL,
    /** Work in a parallel region. */
    PARALLEL,
    /** Threads wait for the busiest one of their team. */
    IDLE,
    /** Threads wait for their turn, as at a critical section or a lock. */
    QUEUE,
    /** A rank waits for another that has not got there yet. */
    WAITING,
    /** A rank waits for the network. */
    TRANSFER,
    /** The price of what the model cannot follow. */
    UNFOLLOWED
  }

  public PathShare at(String otherFunction, @Nullable CodeLine otherLine) {
    return new PathShare(use, what, otherFunction, otherLine, value, threads);
  }

  PathShare withoutSource() {
    return line == null ? this : at(function, CodeLine.known(line.mark(), 0));
  }
}
