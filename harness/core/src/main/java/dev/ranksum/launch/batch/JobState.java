package dev.ranksum.launch.batch;

/**
 * What a scheduler says of a job.
 *
 * @param reason why the job waits or has ended, in the scheduler's words
 * @param hopeless whether that reason will never pass
 */
public record JobState(String id, Phase phase, String reason, boolean hopeless) {
  /** Of a job that the scheduler no longer lists. */
  static final JobState GONE = new JobState("", Phase.ENDED);

  public JobState(String id, Phase phase) {
    this(id, phase, "", false);
  }

  /** Of two jobs with one name, the later finds the folder claimed and ends. The other counts. */
  public JobState orTwin(JobState twin) {
    return phase == Phase.ENDED || (phase == Phase.QUEUED && twin.phase != Phase.ENDED)
        ? twin
        : this;
  }

  /** The states that Ranksum tells apart. */
  public enum Phase {
    QUEUED,
    SUSPENDED,
    /** The job's processes are being ended, and the cause is not known yet. */
    WINDING_UP,
    /** The job's script has ended by itself, with any exit code. */
    ENDED,
    CANCELLED,
    OUT_OF_TIME,
    OUT_OF_MEMORY,
    NODE_FAILED,
    BOOT_FAILED,
    PREEMPTED,
    MISSED_DEADLINE,
    /** Running, or any state in which the job's own files tell more than the scheduler. */
    OTHER
  }
}
