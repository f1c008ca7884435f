package dev.ranksum.launch.local;

import dev.ranksum.launch.Cancellation;
import java.io.Closeable;
import java.util.HashMap;
import java.util.Map;

/** A supervisor for each thread that runs cases, and one watchdog for them all. */
final class Supervisors implements Closeable {
  private final Map<Thread, Supervisor> byThread = new HashMap<>();
  private final Watchdog watchdog = new Watchdog();
  private boolean cancelled;

  synchronized Supervisor current() {
    if (cancelled) {
      throw Cancellation.failure();
    }
    return byThread.computeIfAbsent(Thread.currentThread(), unused -> new Supervisor(watchdog));
  }

  synchronized void cancel() {
    cancelled = true;
    byThread.values().parallelStream().forEach(Supervisor::cancel);
  }

  @Override
  public synchronized void close() {
    watchdog.close();
  }
}
