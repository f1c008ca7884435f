package dev.ranksum.instrument.events;

import java.util.List;
import java.util.Set;

/**
 * Is told of a replay. Each thread's events come in its own order, and a message's ends before its
 * match. Memory stays bounded as long as a listener keeps few of the operations.
 */
public interface Listener {
  /** How a rank's log ends. */
  enum Ending {
    FINALIZED,
    /** With the status 0, and without {@code MPI_Finalize}. */
    EXITED,
    /** It has aborted, crashed or been killed, or it has no log. */
    CUT_SHORT
  }

  /** What a rank has found out by itself, in the order of {@code enum misuse}. */
  enum Misuse {
    CHANGED,
    SHARED,
    OVERWRITTEN,
    BEFORE_INIT,
    AFTER_FINALIZE,
    NO_SUCH_RANK,
    NO_DATATYPE,
    NO_COMMUNICATOR
  }

  /** A wait, and those of its operations that keep it from ending. */
  record Blocked(Wait call, List<Operation> on) {}

  /** Whether a standard send is complete without its receive. */
  default boolean buffers(Message send) {
    return false;
  }

  /** Whether a wait must not end before all other ranks have got as far as they can. */
  default boolean holds(Wait call) {
    return false;
  }

  default void posted(Operation operation) {}

  /** Both have been posted. */
  default void matched(Message send, Message receive) {}

  /** All members have entered it, or the replay is over and some never have. */
  default void gathered(Collective collective) {}

  default void resumed(Wait call) {}

  /**
   * These wait for each other, or for ranks that have ended, and none has another way out. If the
   * real run got past one of them, the replay then does so too.
   *
   * @param gone the ranks that they wait for and that have ended in order
   */
  default void deadlocked(List<Blocked> waits, Set<Integer> gone) {}

  default void misused(int rank, Misuse misuse, Site site, Site other) {}

  /** The first call of a function that the log leaves out, or on a communicator that it does. */
  default void unfollowed(int rank, Site site) {}

  /** Each such call, in a log that has a clock. */
  default void unfollowed(int rank, Site site, long bytes) {}

  /**
   * Comes for each rank when the replay is over, before the collectives that some never entered.
   *
   * @param site of {@code MPI_Finalize}, or else of {@code MPI_Init}
   * @param open the operations that no call has completed, and the receives that were freed with no
   *     wait after them
   * @param unreceived the sends to this rank that no receive has taken
   */
  default void ended(
      int rank, Ending ending, Site site, List<Operation> open, List<Message> unreceived) {}
}
