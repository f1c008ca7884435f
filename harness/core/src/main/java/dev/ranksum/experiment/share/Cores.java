package dev.ranksum.experiment.share;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * The cores of this machine. They are given out in the order of asking, so that a case that needs
 * them all is not passed over for ever.
 */
public final class Cores {
  private final int count;
  private final Semaphore free;

  /** Held with all the cores, and for chores. Who waits for cores does not hold up a chore. */
  private final Semaphore quiet = new Semaphore(1, true);

  public Cores(int count) {
    this.count = count;
    free = new Semaphore(count, true);
  }

  public int count() {
    return count;
  }

  /** Waits for one core. */
  public Seat seat() {
    Seat seat = new Seat(this);
    seat.take(1);
    return seat;
  }

  /** Does work that needs no core of its own, but must not disturb a case that has them all. */
  public <T> T chore(Supplier<T> work) {
    quiet.acquireUninterruptibly();
    try {
      return work.get();
    } finally {
      quiet.release();
    }
  }

  /**
   * Changes how many cores one holder has. Nobody waits while holding any, so none can deadlock.
   */
  void exchange(int held, int wanted) {
    if (held == count && wanted < count) {
      quiet.release();
    }
    if (wanted <= held) {
      free.release(held - wanted);
      return;
    }
    free.release(held);
    free.acquireUninterruptibly(wanted);
    if (wanted == count) {
      quiet.acquireUninterruptibly();
    }
  }
}
