package dev.ranksum.run.detach;

import java.io.Closeable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * How a run in the background ends early. A file cancels it. A signal only ends this process and
 * its children, since a logout can send one: the jobs go on, and the run can be resumed.
 */
public final class Detachment implements Closeable {
  private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();

  @SuppressWarnings("FutureReturnValueIgnored") // It looks until the executor is shut down.
  public Detachment(Path cancelRequest, Runnable cancel) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    watcher.scheduleWithFixedDelay(
        () -> {
          if (Files.exists(cancelRequest)) {
            cancel.run();
          }
        },
        0,
        500,
        TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    watcher.shutdownNow();
  }
}
