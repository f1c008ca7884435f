package dev.ranksum.launch.batch;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Digest;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A batch job, from its submission to whatever ends it. */
final class Job implements Allocation {
  /** A network file system can hide what a node wrote for a minute. */
  private static final Duration SILENT_NODE = Duration.ofSeconds(90);

  private static final Duration LAST_FILES = Duration.ofSeconds(20);

  /** The agent starts a little after its job, and its last pulse comes a little before the end. */
  private static final Duration UNRECORDED = Duration.ofSeconds(15);

  private final JobRequest request;
  private final Spool spool;
  private final BatchRuntime runtime;
  private final Scheduler.Terms terms;
  private final JobQueue queue;
  private final JobSubmitter submitter;
  private final String name;
  private final String id;
  private final Instant began = Instant.now();
  private String told = "";
  private String pulse = "";
  private Instant pulseHeard = began;
  private @Nullable Instant endSeen;
  private @Nullable Instant hopelessSince;

  /** Submits the job. If that fails, whatever the attempts left in the queue is cancelled. */
  Job(JobRequest request, Spool spool, BatchRuntime runtime) throws IOException {
    this.request = request;
    this.spool = spool;
    this.runtime = runtime;
    terms = runtime.scheduler().terms();
    queue = runtime.queue();
    name =
        "ranksum-"
            + FileName.of(request.wanted().id().toString()).replaceAll("[^\\w.-]", "_")
            + "-"
            + Digest.of(spool.folder().toString()).substring(0, 8);
    submitter = new JobSubmitter(request, name, spool, runtime);
    try {
      id = submitter.submit(this::tell);
    } catch (IOException | RuntimeException e) {
      spool.requestStop();
      submitter.cancel();
      throw e;
    }
    queue.watch(new Scheduler.Ticket(name, id.equals(name) ? "" : id));
  }

  @Override
  public void check() throws IOException {
    if (spool.hasEnded() || endSeen != null) {
      queue.hurry();
    }
    JobState status =
        queue
            .status(name)
            .orElse(
                new JobState(id, JobState.Phase.OTHER, "the controller does not answer", false));
    requireNotTakenAway(status);
    if (status.phase() == JobState.Phase.ENDED) {
      endSeen = requireNonNullElse(endSeen, Instant.now());
      if (spool.hasEnded() || Waiting.hasPassed(endSeen, LAST_FILES)) {
        throw endedEarly(status);
      }
    } else if (spool.hasStarted()) {
      endSeen = null;
      checkRunning(status);
    } else {
      endSeen = null;
      checkWaiting(status);
    }
  }

  /** Not every scheduler keeps why a job has ended. */
  private CaseFailure endedEarly(JobState status) throws IOException {
    if (!spool.hasStarted()) {
      return failure(
          "ended without starting"
              + reasonOf(status)
              + spool.complaint()
              + ". Unless it was cancelled, see that the project lies on a file system that the compute nodes share");
    }
    if (spool.timeServed().plus(UNRECORDED).compareTo(submitter.limit()) >= 0) {
      return outOfTime();
    }
    String complaint = spool.complaint();
    return failure(
        "ended before its launches were done"
            + reasonOf(status)
            + (complaint.isEmpty() ? ". It was cancelled, or killed" : complaint));
  }

  private String reasonOf(JobState status) {
    return status.reason().isEmpty() || status.reason().equals(terms.noReason())
        ? ""
        : " (" + Words.shortened(status.reason(), 240) + ")";
  }

  private CaseFailure outOfTime() {
    return failure("reached its time limit. Raise \"time_limit\", or lower the repetitions");
  }

  private void checkRunning(JobState status) throws IOException {
    tell("job " + id + " is running");
    String now = spool.pulse();
    if (!now.equals(pulse) || status.phase() == JobState.Phase.SUSPENDED) {
      pulse = now;
      pulseHeard = Instant.now();
    }
    if (Waiting.hasPassed(pulseHeard, SILENT_NODE)) {
      throw failure(
          spool.hasEnded()
              ? "ended before its launches were done" + spool.complaint()
              : "has been silent for "
                  + Waiting.since(pulseHeard)
                  + ", so its node is dead or cut off. Run it again");
    }
  }

  private void checkWaiting(JobState status) throws IOException {
    pulseHeard = Instant.now();
    if (status.phase() == JobState.Phase.QUEUED) {
      tell("job " + id + " is queued" + reasonOf(status));
    }
    if (status.hopeless() && status.phase() != JobState.Phase.QUEUED) {
      throw failure("could not be started" + reasonOf(status));
    }
    hopelessSince = status.hopeless() ? requireNonNullElse(hopelessSince, Instant.now()) : null;
    if (hopelessSince != null
        && Duration.between(hopelessSince, Instant.now())
                .compareTo(runtime.scheduler().patienceWith(status))
            >= 0) {
      throw failure(
          "can never start"
              + reasonOf(status)
              + ". It asks for "
              + Words.count(submitter.limit().toMinutes(), "minute")
              + ": set \"time_limit\", lower \"timeout\", or ask for other nodes");
    }
    if (queue.silence().compareTo(JobSubmitter.PATIENCE) > 0) {
      throw failure(
          "has not started, and "
              + terms.title()
              + "'s controller has not answered for "
              + Words.count(queue.silence().toMinutes(), "minute"));
    }
    if (Waiting.hasPassed(began, request.wanted().site().batch().queueTimeout())) {
      throw failure(
          "was still in the queue after "
              + Waiting.since(began)
              + reasonOf(status)
              + ", and is cancelled. To wait longer, raise \"queue_timeout\"");
    }
  }

  /** A scheduler ends the ranks first, and says why once the job has wound up. */
  @Override
  public void explainFailure() throws IOException {
    for (Instant since = Instant.now();
        !Waiting.hasPassed(since, SILENT_NODE);
        runtime.sleep(Duration.ofSeconds(1))) {
      Optional<JobState> status = queue.lookUp(name);
      status.ifPresent(this::requireNotTakenAway);
      if (status.filter(known -> known.phase() == JobState.Phase.WINDING_UP).isEmpty()) {
        return;
      }
    }
  }

  @Override
  public void release(boolean agentHasEnded) throws IOException {
    if (!agentHasEnded) {
      submitter.cancel();
    }
    queue.forget(name);
  }

  private void requireNotTakenAway(JobState status) {
    switch (status.phase()) {
      case CANCELLED -> throw failure("was cancelled");
      case OUT_OF_TIME -> throw outOfTime();
      case OUT_OF_MEMORY ->
          throw failure("ran out of memory. Ask for more in \"" + terms.argumentsKey() + "\"");
      case NODE_FAILED -> throw failure("lost a node, which failed. Run it again");
      case BOOT_FAILED -> throw failure("got a node that failed to boot. Run it again");
      case PREEMPTED ->
          throw failure(
              "was preempted by another. Run it again, or choose another \"qos\" or \"partition\"");
      case MISSED_DEADLINE -> throw failure("could not start before its deadline");
      case QUEUED, SUSPENDED, WINDING_UP, ENDED, OTHER -> {}
    }
  }

  private CaseFailure failure(String what) {
    return new CaseFailure(terms.title() + " job " + id + " " + what + ".");
  }

  private void tell(String news) {
    if (!news.equals(told)) {
      told = news;
      runtime.progress(request.wanted().id() + ": " + news);
    }
  }
}
