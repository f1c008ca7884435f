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

  /**
   * A case holds this lock while it has all the cores. Other work takes it too, so that it disturbs
   * no timing.
   */
  private final Semaphore quiet = new Semaphore(1, true);

  public Cores(int count) {
    this.count = count;
    free = new Semaphore(count, true);
  }

  public int count() {
    return count;
  }

  /** Waits for one core. */
  public CoreLease lease() {
    CoreLease lease = new CoreLease(this);
    lease.take(1);
    return lease;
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
