package dev.ranksum.launch.batch;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Polls a scheduler. The states of all of a run's jobs come from one call, made ever less often.
 */
final class JobQueue {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final Scheduler scheduler;
  private final Map<String, Scheduler.Ticket> watched = new ConcurrentHashMap<>();
  private final Map<String, JobState> known = new ConcurrentHashMap<>();
  private final Semaphore polling = new Semaphore(1);
  private volatile Instant asked = Instant.EPOCH;
  private volatile Duration pause = SHORTEST_PAUSE;
  private volatile @Nullable Instant silentSince;

  JobQueue(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  void watch(Scheduler.Ticket job) {
    watched.put(job.name(), job);
    hurry();
  }

  void forget(String name) {
    watched.remove(name);
    known.remove(name);
  }

  /** Something has happened, so the next look should come soon. */
  void hurry() {
    pause = SHORTEST_PAUSE;
  }

  /** How long the controller has not answered. */
  Duration silence() {
    Instant since = silentSince;
    return since == null ? Duration.ZERO : Duration.between(since, Instant.now());
  }

  /** The last that was heard of a watched job; empty if nothing was yet. */
  Optional<JobState> status(String name) throws IOException {
    if (Instant.now().isAfter(asked.plus(pause)) && polling.tryAcquire()) {
      try {
        List<Scheduler.Ticket> jobs = List.copyOf(watched.values());
        Optional<Map<String, JobState>> answer = scheduler.states(jobs);
        answer.ifPresent(
            found ->
                jobs.forEach(
                    job -> known.put(job.name(), found.getOrDefault(job.name(), JobState.GONE))));
        silentSince = answer.isPresent() ? null : requireNonNullElse(silentSince, Instant.now());
        asked = Instant.now();
        pause = Collections.min(List.of(LONGEST_PAUSE, pause.multipliedBy(5).dividedBy(4)));
      } finally {
        polling.release();
      }
    }
    return Optional.ofNullable(known.get(name));
  }

  /** Asks at once; empty if the scheduler does not answer. */
  Optional<JobState> lookUp(String name) throws IOException {
    Scheduler.Ticket job = watched.getOrDefault(name, new Scheduler.Ticket(name, ""));
    return scheduler.states(List.of(job)).map(found -> found.getOrDefault(name, JobState.GONE));
  }
}
