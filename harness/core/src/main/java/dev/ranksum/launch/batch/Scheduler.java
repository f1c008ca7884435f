package dev.ranksum.launch.batch;

import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All that differs between batch schedulers. An implementation keeps no state. */
public interface Scheduler {
  /**
   * The words of a scheduler, for messages.
   *
   * @param title such as "Slurm"
   * @param stateCommand the program that lists jobs
   * @param remoteCommand the program that reaches a job's other nodes
   * @param argumentsKey the scenario's key for more options of a job
   * @param noReason what the scheduler says of a job that waits for nothing in particular
   */
  record Terms(
      String title,
      String stateCommand,
      String remoteCommand,
      String argumentsKey,
      String noReason) {}

  /**
   * A job to ask about.
   *
   * @param id empty where the answer to the submission got lost
   */
  record Ticket(String name, String id) {}

  /** What came of an attempt to submit a job. */
  sealed interface Submission {
    /** The same, with a way out after a refusal whose complaint has a pattern. */
    default Submission advising(String pattern, String advice) {
      return this instanceof Refused refused
              && Pattern.compile(pattern).matcher(refused.complaint()).find()
          ? new Refused(refused.complaint() + ". " + advice)
          : this;
    }

    /** The id is empty if the answer names none. */
    record Accepted(String id) implements Submission {}

    /** Another attempt would fare no better. */
    record Refused(String complaint) implements Submission {}

    /**
     * Another attempt may succeed. This one may have made a job all the same.
     *
     * @param queueIsFull whether the user has too many jobs; else the controller is away
     */
    record Deferred(String complaint, boolean queueIsFull) implements Submission {}
  }

  /**
   * The allocation that Ranksum itself was started in.
   *
   * @param nodes empty where the agent or the launcher finds out that there are too few
   * @param agentCommand runs {@link Scheduler#AGENT} on the first node, in the working directory
   */
  record Inherited(OptionalInt nodes, List<String> agentCommand) {
    /**
     * Where a job's shell, also an interactive one, runs on its first node and has these variables.
     */
    public static Optional<Inherited> shownBy(String... variables) {
      return Stream.of(variables).allMatch(name -> System.getenv(name) != null)
          ? Optional.of(new Inherited(OptionalInt.empty(), List.of("sh", AGENT)))
          : Optional.empty();
    }
  }

  /**
   * How {@code ranksum doctor} tries the scheduler.
   *
   * @param script prints one line if the scheduler works, and else nothing
   */
  record Check(String script, String otherwise) {}

  /** In a job's folder: the job script. */
  String SCRIPT = "job.sh";

  /** In a job's folder: what the job script must run with {@code sh}. */
  String AGENT = "agent.sh";

  /** In a job's folder: where the job's own output must go. */
  String LOG = "job.log";

  /** The value of {@code runtime} that chooses this scheduler. */
  String name();

  Terms terms();

  /** The text of {@link #SCRIPT}. */
  String script(JobRequest request) throws IOException;

  /**
   * The longest that the job's queue allows, in minutes. Empty if that is unknown or unlimited, or
   * if the scenario's own options choose the queue or the limit.
   */
  OptionalLong mostMinutes(JobRequest request) throws IOException;

  /** Submits the {@link #SCRIPT} in a folder under a name, to run in that folder. */
  Submission submit(JobRequest request, String jobName, Path folder) throws IOException;

  /**
   * The states of jobs by their names, from one call; empty if the scheduler does not answer. A job
   * that the scheduler no longer lists is left out.
   */
  Optional<Map<String, JobState>> states(List<Ticket> jobs) throws IOException;

  /** How long a queued job must have been {@link JobState#hopeless} before that is believed. */
  default Duration patienceWith(JobState hopeless) {
    return Duration.ZERO;
  }

  void cancel(String jobName, Path folder) throws IOException;

  /** The scheduler's own launcher, for an MPI that has none; empty if there is no such thing. */
  default String launcher() {
    return "";
  }

  /**
   * How a case's ranks are started on its nodes.
   *
   * @param enterImage what stands before a program to run it in the case's image, if it has one
   */
  RankStarter rankStarter(Case wanted, Optional<String> enterImage);

  /**
   * Shell text that defines two functions for the agent. {@code on_each_node SCRIPT} runs a file
   * with {@code sh} once on every node, and starts each line of its output with the node's own
   * label, a colon and a blank. {@code lost_controller FILE...} succeeds if the files hold an error
   * of the launcher that may pass.
   */
  String agentFunctions(JobRequest request);

  /**
   * A regular expression for how the names of the variables begin that tell a launcher of the
   * allocation.
   */
  String variablePrefix();

  /** Empty outside an allocation. */
  Optional<Inherited> inherited();

  Check check();
}
