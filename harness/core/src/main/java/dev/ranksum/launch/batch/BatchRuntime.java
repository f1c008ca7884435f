package dev.ranksum.launch.batch;

import dev.ranksum.launch.Cancellation;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.local.LocalRuntime;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.CaseRuntime;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.FileName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Builds cases on this machine, and launches them in a scheduler's allocations that share its file
 * system.
 */
public final class BatchRuntime implements CaseRuntime {
  private static final long HEARTBEAT_SECONDS = 2;

  private final RunContext context;
  private final Path folder;
  private final LocalRuntime login;
  private final Scheduler scheduler;
  private final JobQueue queue;
  private final Map<CaseId, CaseFolder> cases = new ConcurrentHashMap<>();
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();

  @SuppressWarnings("FutureReturnValueIgnored") // The heart beats until the executor is shut down.
  public BatchRuntime(RunContext context, Scheduler scheduler, LocalRuntime login) {
    this.scheduler = scheduler;
    this.login = login;
    queue = new JobQueue(scheduler);
    this.context = context;
    // Not in the cases' own folders, which go when they end: a resumed run reads the results again.
    folder = context.scratch().resolve(scheduler.name());

    heart.scheduleWithFixedDelay(this::beat, 0, HEARTBEAT_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public BuildHost open(Case wanted, Path scratch) throws IOException {
    return new LoginHost(
        wanted,
        this,
        login,
        cases.computeIfAbsent(
            wanted.id(), id -> new CaseFolder(folder.resolve(FileName.of(id.toString())))));
  }

  Scheduler scheduler() {
    return scheduler;
  }

  JobQueue queue() {
    return queue;
  }

  void progress(String news) {
    context.progress().accept(news);
  }

  /** Waits, unless the run is cancelled. Each case then cancels its own job. */
  void sleep(Duration length) {
    try {
      if (cancelled.await(length.toMillis(), TimeUnit.MILLISECONDS)) {
        throw Cancellation.failure();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.failure();
    }
  }

  void requireNotCancelled() {
    sleep(Duration.ZERO);
  }

  /** Tells the agents that someone still directs them. */
  private void beat() {
    try {
      Files.writeString(folder.resolve("heartbeat"), Instant.now() + "\n");
    } catch (IOException noFolder) {
      // No case has made the folder yet, or the run is over.
    }
  }

  @Override
  public void cancel() {
    cancelled.countDown();
    login.cancel();
  }

  @Override
  public void close() {
    heart.shutdownNow();
    login.close();
  }
}
