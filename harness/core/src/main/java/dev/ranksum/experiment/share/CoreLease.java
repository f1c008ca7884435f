package dev.ranksum.experiment.share;

import java.time.Duration;

/** The cores that one case holds, from before its build until its folders are gone. */
public final class CoreLease implements AutoCloseable {
  private final Cores cores;
  private int held;
  private Duration waited = Duration.ZERO;

  CoreLease(Cores cores) {
    this.cores = cores;
  }

  /** For a case that shares the machine with none that it could disturb. It never waits. */
  public static CoreLease alone() {
    return new Cores(1).lease();
  }

  /** Waits for so many cores, or for all if there are fewer. It gives back any beyond that. */
  public void take(int wanted) {
    int possible = Math.min(wanted, cores.count());
    long asked = System.nanoTime();
    cores.exchange(held, possible);
    if (held > 0) {
      waited = waited.plusNanos(System.nanoTime() - asked);
    }
    held = possible;
  }

  /** Waits until nothing else of the run is at work. */
  public void takeAll() {
    take(cores.count());
  }

  /** Whether other cases may be running. */
  public boolean isShared() {
    return held < cores.count();
  }

  /** How long the case has waited for cores. */
  public Duration waited() {
    return waited;
  }

  @Override
  public void close() {
    take(0);
  }
}
