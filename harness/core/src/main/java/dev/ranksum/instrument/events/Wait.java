package dev.ranksum.instrument.events;

import java.util.List;

/** A thread waits for operations: in a blocking call, or in one that completes requests. */
public final class Wait implements ThreadStep {
  /** In the order of {@code enum wait}. */
  enum Kind {
    FOR_ALL,
    /** A test has succeeded, and the program might have gone on if it had not. */
    POLLED,
    /** For any of them. This only blocks if the run never left it. */
    CHOICE,
    /** For those that the choice before it has given. */
    CHOSEN
  }

  /** What it means for the thread's course. Only a log with a clock tells that of a poll. */
  public enum Manner {
    BLOCKS,
    /** Timing has decided which of several operations it has got. */
    CHOOSES,
    /** It has got the next of a list, where it could have got whichever came first. */
    DRAINS,
    /** The program would have gone on with its work if it had got nothing. */
    IN_PASSING
  }

  Manner manner = Manner.BLOCKS;
  Moment moment = Moment.NONE;
  final ReplayedRank owner;
  final Kind kind;
  private final Site site;
  private final List<Operation> operations;
  private final boolean hasReturned;

  /** How many more must complete. */
  int missing;

  Wait(ReplayedRank owner, Site site, Kind kind, List<Operation> operations, boolean hasReturned) {
    this.owner = owner;
    this.site = site;
    this.kind = kind;
    this.operations = operations;
    this.hasReturned = hasReturned;
  }

  public int rank() {
    return owner.number;
  }

  public Site site() {
    return site;
  }

  public List<Operation> operations() {
    return operations;
  }

  /** Whether the real run got past it. */
  public boolean hasReturned() {
    return hasReturned;
  }

  public Manner manner() {
    return manner;
  }

  public Moment moment() {
    return moment;
  }

  void begin() {
    for (Operation one : operations) {
      if (!one.isComplete) {
        one.awaitedBy = this;
        missing++;
      }
    }
    if (kind == Kind.CHOICE) {
      missing = missing == operations.size() ? Math.min(missing, 1) : 0;
    }
  }
}
