package dev.ranksum.launch.batch.slurm;

import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.batch.Directives;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.batch.JobState;
import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.launch.batch.SchedulerCommands;
import dev.ranksum.launch.batch.SchedulerCommands.Call;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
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
  static final String ARGUMENTS = "sbatch_args";

  private static final List<String> CHOICES = List.of("account", "partition", "qos");
  private static final Pattern ID = Pattern.compile("(?m)^(\\d+)(;.*)?$");
  private static final Pattern AWAY =
      Pattern.compile(
          "(?i)contact slurm controller|timed out|temporarily|receive failure|zero bytes|standby mode");
  private static final Pattern FULL = Pattern.compile("MaxSubmit|GrpSubmit");

  /** Not InvalidAccount: Slurm 23.11 without accounting says that of jobs that then start. */
  private static final Pattern NEVER_STARTS =
      Pattern.compile(
          "Partition(TimeLimit|NodeLimit|Config)|BadConstraints|InvalidQOS|(QOS|Account)NotAllowed|QOSMin.*|.*Max.*Per(Job|Node).*|DependencyNeverSatisfied");

  /** A star marks the default, and the limit reads [DAYS-][HOURS:]MINUTES:SECONDS. */
  private static final Pattern PARTITION_LIMIT =
      Pattern.compile("(\\S+?)(\\*)? (?:(\\d+)-)?(?:(\\d+):)?(\\d+):\\d+\\s*");

  private final SchedulerCommands commands;

  public Slurm() {
    this(new SchedulerCommands.Installed("Slurm", "sbatch, squeue, sinfo and scancel"));
  }

  Slurm(SchedulerCommands commands) {
    this.commands = commands;
  }

  @Override
  public String name() {
    return "slurm";
  }

  @Override
  public Terms terms() {
    return new Terms("Slurm", "squeue", SlurmLaunch.SRUN, ARGUMENTS, "None");
  }

  @Override
  public String script(JobRequest request) throws IOException {
    Directives directives = new Directives(request, ARGUMENTS);
    SlurmLaunch.placementOptions(request.wanted()).forEach(directives::add);
    directives.add("--ntasks=" + request.ranks());
    long gpus = request.gpusPerRank();
    if (gpus > 0) {
      directives.add(
          request
              .shape()
              .map(shape -> "--gres=gpu:" + gpus * shape.ranksPerNode())
              .orElse("--gpus-per-task=" + gpus));
    }
    directives.add("--time=" + request.minutes());
    if (request.isExclusive()) {
      directives.add("--exclusive");
    }
    directives.add("--no-requeue");
    directives.add("--output=" + LOG);
    CHOICES.forEach(key -> directives.addChoice(key, "--" + key + "="));
    return directives.render(
        Slurm.class,
        "#SBATCH",
        Map.of("gpusByTask", request.shape().isEmpty() ? gpus * request.ranks() : 0));
  }

  @Override
  public OptionalLong mostMinutes(JobRequest request) throws IOException {
    return request.choice("qos").isPresent()
            || request.sets(ARGUMENTS, "--time|-t|--partition|-p|--qos")
        ? OptionalLong.empty()
        : limitOf(request.choice("partition").orElse(System.getenv("SBATCH_PARTITION")));
  }

  @Override
  public Submission submit(JobRequest request, String jobName, Path folder) throws IOException {
    String overridden =
        CHOICES.stream()
            .filter(key -> request.choice(key).isPresent())
            .map(key -> "|" + key.toUpperCase(Locale.ROOT))
            .collect(
                joining(
                    "",
                    "SBATCH_(TIMELIMIT|OUTPUT|WAIT",
                    request.gpusPerRank() > 0 ? "|GRES|GPUS.*)" : ")"));
    return commands
        .run(
            Call.of("sbatch", "--parsable", "--job-name=" + jobName, "--chdir=" + folder, SCRIPT)
                .in(folder)
                .hiding(overridden))
        .asSubmission(ID, AWAY, FULL);
  }

  /**
   * One id that Slurm has purged would fail the whole call, where a name does not. Without {@code
   * --me}, the controller sends every job of the cluster.
   */
  @Override
  public Optional<Map<String, JobState>> states(List<Ticket> jobs) throws IOException {
    String names = jobs.stream().map(Ticket::name).collect(joining(","));
    SchedulerCommands.Answer answer =
        commands.run(
            Call.of(
                    "squeue",
                    "--noheader",
                    "--me",
                    "--all",
                    "--states=all",
                    "--format=%j|%i|%T|%r",
                    "--name=" + names)
                .hiding("SQUEUE_.*"));
    Map<String, JobState> found = new HashMap<>();
    answer
        .output()
        .lines()
        .map(line -> line.strip().split("\\|", 4))
        .filter(fields -> fields.length == 4)
        .forEach(
            fields ->
                found.merge(fields[0], state(fields[1], fields[2], fields[3]), JobState::orTwin));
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
    commands.run(Call.of("scancel", "--name=" + jobName).in(folder).hiding("SCANCEL_.*"));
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
  public String agentFunctions(JobRequest request) {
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
  private OptionalLong limitOf(@Nullable String partition) throws IOException {
    return commands
        .run(Call.of("sinfo", "--noheader", "--all", "--format=%P %l").hiding("SINFO_.*"))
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
