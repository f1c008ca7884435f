package dev.ranksum.launch.batch.slurm;

import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.batch.JobState;
import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.launch.batch.SchedulerCommands;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Slurm, through {@code sbatch}, {@code squeue}, {@code sinfo} and {@code scancel}. {@code sacct}
 * is never needed.
 */
public final class Slurm implements Scheduler {
  private static final SchedulerCommands COMMANDS =
      new SchedulerCommands(
          "Slurm's commands (sbatch, squeue, sinfo and scancel) are not on the PATH. Run this on the cluster's login node, or pass --runtime local.");

  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?i)contact slurm controller|timed out|temporarily|receive failure|zero bytes|standby mode|MaxSubmit");
  private static final Pattern NEVER_STARTS =
      Pattern.compile(
          "Partition(TimeLimit|NodeLimit|Config)|BadConstraints|Invalid(Account|QOS)|.*Max.*PerJob.*|DependencyNeverSatisfied");

  /** A star marks the default, and the limit reads [DAYS-][HOURS:]MINUTES:SECONDS. */
  private static final Pattern PARTITION_LIMIT =
      Pattern.compile("(\\S+?)(\\*)? (?:(\\d+)-)?(?:(\\d+):)?(\\d+):\\d+\\s*");

  @Override
  public String name() {
    return "slurm";
  }

  @Override
  public Terms terms() {
    return new Terms("Slurm", "squeue", "sbatch_args", "None");
  }

  @Override
  public String script(JobRequest request) throws IOException {
    return new JobScript(request).text();
  }

  @Override
  public Submission submit(JobRequest request, String jobName, Path folder) throws IOException {
    Map<String, String> choices = request.wanted().site().batch().choices();
    List<String> command =
        new ArrayList<>(
            List.of("sbatch", "--parsable", "--job-name=" + jobName, "--chdir=" + folder));
    if (new JobScript(request).hasOwnLimit()) {
      limitOf(choices.getOrDefault("partition", System.getenv("SBATCH_PARTITION"))).stream()
          .filter(allowed -> allowed < request.minutes())
          .forEach(allowed -> command.add("--time=" + allowed));
    }
    command.add(SCRIPT);
    String overridden =
        choices.keySet().stream()
            .map(choice -> "|" + choice.toUpperCase(Locale.ROOT))
            .collect(
                joining(
                    "",
                    "SBATCH_(TIMELIMIT|OUTPUT|WAIT",
                    request.wanted().gpusPerRank() > 0 ? "|GRES|GPUS.*)" : ")"));
    SchedulerCommands.Answer answer =
        COMMANDS.run(folder, overridden, command.toArray(String[]::new));
    if (answer.succeeded()) {
      return new Submission.Accepted(
          answer.output().lines().reduce("", (banner, last) -> last).replaceFirst(";.*", ""));
    }
    String complaint =
        Words.shortened(
            answer.errors().replace("sbatch: error: ", "").lines().collect(joining("; ")), 400);
    return UNREACHABLE.matcher(complaint).find()
        ? new Submission.Deferred(complaint, complaint.contains("MaxSubmit"))
        : new Submission.Refused(complaint);
  }

  /** One id that Slurm has purged would fail the whole call, where a name does not. */
  @Override
  public Optional<Map<String, JobState>> states(List<String> jobNames) throws IOException {
    SchedulerCommands.Answer answer =
        COMMANDS.run(
            Path.of("/"),
            "SQUEUE_.*",
            "squeue",
            "--noheader",
            "--all",
            "--states=all",
            "--format=%j|%i|%T|%r",
            "--name=" + String.join(",", jobNames));
    Map<String, JobState> found = new HashMap<>();
    answer
        .output()
        .lines()
        .map(line -> line.strip().split("\\|", 4))
        .filter(fields -> fields.length == 4)
        .forEach(fields -> found.put(fields[0], state(fields[1], fields[2], fields[3])));
    return answer.succeeded() ? Optional.of(found) : Optional.empty();
  }

  private static JobState state(String id, String state, String reason) {
    JobState.Phase phase =
        switch (state) {
          case "PENDING" -> JobState.Phase.QUEUED;
          case "SUSPENDED" -> JobState.Phase.SUSPENDED;
          case "COMPLETING" -> JobState.Phase.WINDING_UP;
          case "COMPLETED", "FAILED", "REVOKED", "SPECIAL_EXIT" -> JobState.Phase.ENDED;
          case "CANCELLED" -> JobState.Phase.CANCELLED;
          case "TIMEOUT" -> JobState.Phase.OUT_OF_TIME;
          case "OUT_OF_MEMORY" -> JobState.Phase.OUT_OF_MEMORY;
          case "NODE_FAIL" -> JobState.Phase.NODE_FAILED;
          case "BOOT_FAIL" -> JobState.Phase.BOOT_FAILED;
          case "PREEMPTED" -> JobState.Phase.PREEMPTED;
          case "DEADLINE" -> JobState.Phase.MISSED_DEADLINE;
          default -> JobState.Phase.OTHER;
        };
    return new JobState(id, phase, reason, NEVER_STARTS.matcher(reason).matches());
  }

  @Override
  public void cancel(String jobName, Path folder) throws IOException {
    COMMANDS.run(folder, "SCANCEL_.*", "scancel", "--name=" + jobName);
  }

  @Override
  public String launcher() {
    return SlurmLaunch.SRUN;
  }

  @Override
  public RankStarter rankStarter(Case wanted, Optional<String> enterImage) {
    return (found, mpi, program, exported) ->
        new SlurmLaunch(wanted, mpi, found).command(program, exported, enterImage);
  }

  @Override
  public String agentFunctions() {
    return Resource.text(Slurm.class, "functions.sh");
  }

  @Override
  public String variablePrefix() {
    return "SLURM_";
  }

  @Override
  public Optional<Inherited> inherited() {
    return SlurmAllocation.find();
  }

  @Override
  public Check check() {
    return new Check(
        "p=$(sinfo --noheader --format=%P) && echo $(sinfo --version), with the partitions $p",
        "No Slurm controller answers sinfo.");
  }

  /**
   * The longest that a job may run, in minutes; empty if there is no limit or no answer.
   *
   * @param partition null for the default one
   */
  private static OptionalLong limitOf(@Nullable String partition) throws IOException {
    return COMMANDS
        .run(Path.of("/"), "SINFO_.*", "sinfo", "--noheader", "--all", "--format=%P %l")
        .output()
        .lines()
        .map(PARTITION_LIMIT::matcher)
        .filter(
            line ->
                line.matches()
                    && (partition == null
                        ? line.group(2) != null
                        : line.group(1).equals(partition)))
        .mapToLong(
            line ->
                (number(line.group(3)) * 24 + number(line.group(4))) * 60 + number(line.group(5)))
        .findFirst();
  }

  private static long number(@Nullable String digits) {
    return digits == null ? 0 : Long.parseLong(digits);
  }
}
