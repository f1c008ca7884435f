package dev.ranksum.model.path;

import dev.ranksum.model.Location;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a mean rank spends in one way, at one place.
 *
 * @param what an MPI function, or a construct such as {@code critical section}; may be empty
 * @param function empty for what has no place, and for the sum of the small shares
 * @param threads of a parallel region, how many had work; else 0
 */
public record PathShare(
    Use use, String what, String function, @Nullable Line line, double value, int threads) {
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

  /**
   * A line of source, which a baseline knows by its mark alone.
   *
   * @param file relative to the project's root if it is the project's, else a bare name
   */
  public record Line(String mark, String file, int number, boolean own) {
    public Optional<Location> inProject() {
      return own ? Optional.of(new Location(file, number)) : Optional.empty();
    }

    /** Such as {@code heat.c:73}. */
    public String place() {
      return file.substring(file.lastIndexOf('/') + 1) + ":" + number;
    }
  }

  public PathShare at(String otherFunction, @Nullable Line otherLine) {
    return new PathShare(use, what, otherFunction, otherLine, value, threads);
  }

  PathShare withoutSource() {
    return line == null ? this : at(function, new Line(line.mark(), "", 0, false));
  }
}
