package dev.ranksum.launch.batch;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.launch.batch.Scheduler.Submission;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Submits one job exactly once, however often the scheduler or this process fails meanwhile. */
record JobSubmitter(JobRequest request, String name, Spool spool, BatchRuntime runtime) {
  /** How long a controller may be away while a job is not yet running. */
  static final Duration PATIENCE = Duration.ofMinutes(10);

  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private static final String MINUTES = "minutes";

  /**
   * The job's id, or else its name. A job that an earlier process of this run submitted is taken
   * over.
   */
  String submit(Consumer<String> progress) throws IOException {
    Path record = spool.folder().resolve("job-id");
    String id = Files.exists(record) ? Files.readString(record) : tryUntilAccepted(progress);
    AtomicFile.write(record, id);
    return id;
  }

  /** The time limit that the job was submitted with. */
  Duration limit() throws IOException {
    Path record = spool.folder().resolve(MINUTES);
    return Duration.ofMinutes(
        Files.exists(record) ? Long.parseLong(Files.readString(record)) : request.minutes());
  }

  /** Where the controller is away, the job finds the spool's request to stop when it starts. */
  void cancel() throws IOException {
    if (Files.exists(spool.folder().resolve(Scheduler.SCRIPT))) {
      runtime.scheduler().cancel(name, spool.folder());
    }
  }

  /**
   * An attempt that got no answer may still have made a job, so the queue is asked before the next.
   */
  private String tryUntilAccepted(Consumer<String> progress) throws IOException {
    Instant began = Instant.now();
    Path file = spool.folder().resolve(Scheduler.SCRIPT);
    boolean attempted = Files.exists(file);
    Scheduler scheduler = runtime.scheduler();
    Scheduler.Terms terms = scheduler.terms();
    Submission.Deferred obstacle =
        new Submission.Deferred(terms.stateCommand() + " gets no answer", false);
    for (Duration pause = Duration.ofSeconds(1);
        ;
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))) {
      Optional<String> earlier =
          attempted ? runtime.queue().lookUp(name).map(JobState::id) : Optional.of("");
      if (spool.hasStarted() || !earlier.orElse("").isEmpty()) {
        return earlier.filter(found -> !found.isEmpty()).orElse(name);
      }
      if (earlier.isPresent()) {
        attempted = true;
        JobRequest allowed = request.within(scheduler.mostMinutes(request).orElse(Long.MAX_VALUE));
        AtomicFile.write(spool.folder().resolve(MINUTES), Long.toString(allowed.minutes()));
        Files.writeString(file, scheduler.script(allowed));
        Submission submission = scheduler.submit(allowed, name, spool.folder());
        if (submission instanceof Submission.Accepted accepted) {
          return accepted.id().isEmpty() ? name : accepted.id();
        }
        runtime.requireNotCancelled();
        if (submission instanceof Submission.Refused refused) {
          throw new CaseFailure(
              terms.title()
                  + " refused the job: "
                  + refused.complaint()
                  + ". \"run --dry-run\" prints the job script.");
        }
        obstacle = (Submission.Deferred) submission;
        progress.accept(
            terms.title() + " takes no job now, and is asked again: " + obstacle.complaint());
      }
      if (Waiting.hasPassed(began, patienceWith(obstacle))) {
        throw new CaseFailure(
            "the job could not be submitted in "
                + Waiting.since(began)
                + ": "
                + obstacle.complaint());
      }
      runtime.sleep(pause);
    }
  }

  private Duration patienceWith(Submission.Deferred obstacle) {
    Duration inQueue = request.wanted().site().batch().queueTimeout();
    return obstacle.queueIsFull() ? inQueue : Collections.min(List.of(PATIENCE, inQueue));
  }
}
