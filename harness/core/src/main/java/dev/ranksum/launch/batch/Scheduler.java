package dev.ranksum.launch.batch;

import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All that differs between batch schedulers. An implementation keeps no state. */
public interface Scheduler {
  /**
   * The words of a scheduler, for messages.
   *
   * @param title such as "Slurm"
   * @param stateCommand the program that lists jobs
   * @param argumentsKey the scenario's key for more options of a job
   * @param noReason what the scheduler says of a job that waits for nothing in particular
   */
  record Terms(String title, String stateCommand, String argumentsKey, String noReason) {}

  /** What came of an attempt to submit a job. */
  sealed interface Submission {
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
   * @param agentCommand runs {@link Scheduler#AGENT} on the first node, in the working directory
   */
  record Inherited(int nodes, List<String> agentCommand) {}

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

  /** Submits the {@link #SCRIPT} in a folder under a name, to run in that folder. */
  Submission submit(JobRequest request, String jobName, Path folder) throws IOException;

  /**
   * The states of jobs by their names, from one call; empty if the scheduler does not answer. A job
   * that the scheduler no longer lists is left out.
   */
  Optional<Map<String, JobState>> states(List<String> jobNames) throws IOException;

  void cancel(String jobName, Path folder) throws IOException;

  /** The scheduler's own launcher, for an MPI that has none. */
  String launcher();

  /**
   * How a case's ranks are started on its nodes.
   *
   * @param enterImage what stands before a program to run it in the case's image, if it has one
   */
  RankStarter rankStarter(Case wanted, Optional<String> enterImage);

  /**
   * Shell text that defines two functions for the agent. {@code on_each_node COMMAND...} runs a
   * command once on every node, and starts each line of its output with the node's own label, a
   * colon and a blank. {@code lost_controller FILE...} succeeds if the files hold an error of the
   * launcher that may pass.
   */
  String agentFunctions();

  /** How the names of the variables begin that tell a launcher of the allocation. */
  String variablePrefix();

  /** Empty outside an allocation. */
  Optional<Inherited> inherited();

  Check check();
}
