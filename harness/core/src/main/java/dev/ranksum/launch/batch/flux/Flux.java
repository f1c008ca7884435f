package dev.ranksum.launch.batch.flux;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.batch.Directives;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.batch.JobState;
import dev.ranksum.launch.batch.JobState.Phase;
import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.launch.batch.SchedulerCommands;
import dev.ranksum.launch.batch.SchedulerCommands.Answer;
import dev.ranksum.launch.batch.SchedulerCommands.Call;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Flux. A job is an instance of its own, in which {@code flux run} starts the ranks. */
public final class Flux implements Scheduler {
  private static final String ARGUMENTS = "flux_args";
  private static final String FLUX = "flux";

  /** An id starts with a hooked f, or with a plain one where the locale has no other. */
  private static final Pattern ID = Pattern.compile("(?m)^([f\\x{192}]\\w+)$");

  private static final Pattern AWAY =
      Pattern.compile(
          "(?i)unable to connect to flux|connection (refused|reset)|broken pipe|upstream Flux broker is offline");
  private static final Pattern FULL = Pattern.compile("(?i)max.active.jobs");

  private final SchedulerCommands commands;

  public Flux() {
    this(new SchedulerCommands.Installed("Flux", "flux batch, jobs and cancel"));
  }

  Flux(SchedulerCommands commands) {
    this.commands = commands;
  }

  @Override
  public String name() {
    return "flux";
  }

  @Override
  public Terms terms() {
    return new Terms("Flux", "flux jobs", "flux exec", ARGUMENTS, "");
  }

  @Override
  public String script(JobRequest request) throws IOException {
    Directives directives = new Directives(request, ARGUMENTS);
    // Flux gives whole nodes only to a job that says how many.
    if (request.shape().isPresent() || request.isExclusive()) {
      directives.add("--nodes=" + request.shape().map(JobRequest.Shape::nodes).orElse(1));
    }
    directives.add("--nslots=" + request.slots() / request.cpusPerRank());
    directives.add("--cores-per-slot=" + request.cpusPerRank());
    if (request.gpusPerRank() > 0) {
      directives.add("--gpus-per-slot=" + request.gpusPerRank());
    }
    directives.add("--time-limit=" + request.minutes() + "m");
    if (request.isExclusive()) {
      directives.add("--exclusive");
    }
    directives.add("--output=" + LOG);
    directives.addChoice("account", "--bank=");
    directives.addChoice("partition", "--queue=");
    return directives.render(Flux.class, "#flux:", Map.of());
  }

  /** A star marks the default queue, and a cluster without queues has one with no name. */
  @Override
  public OptionalLong mostMinutes(JobRequest request) throws IOException {
    if (request.sets(ARGUMENTS, "-q|--queue")) {
      return OptionalLong.empty();
    }
    String queue =
        request
            .choice("partition")
            .map(name -> Pattern.quote(name) + "\\*?")
            .orElse("(?:\\S*\\*)?");
    String limits =
        commands
            .run(Call.of(FLUX, "queue", "list", "-n", "-o", "{queuem}|{limits.timelimit}"))
            .output();
    return Pattern.compile("(?m)^" + queue + "\\|(\\d{1,12})(\\.\\d*)?$")
        .matcher(limits)
        .results()
        .mapToLong(limit -> Long.parseLong(limit.group(1)) / 60)
        .findFirst();
  }

  @Override
  public Submission submit(JobRequest request, String jobName, Path folder) throws IOException {
    Submission submission =
        commands
            .run(Call.of(FLUX, "batch", "--job-name=" + jobName, SCRIPT).in(folder))
            .asSubmission(ID, AWAY, FULL);
    return submission instanceof Submission.Accepted accepted
        ? new Submission.Accepted(accepted.id().replaceFirst("^.", "f"))
        : submission;
  }

  @Override
  public Optional<Map<String, JobState>> states(List<Ticket> jobs) throws IOException {
    Answer answer =
        commands.run(
            Call.of(
                FLUX,
                "jobs",
                "--no-header",
                "--count=0",
                "--since=-1d",
                "--format={name}|{id.f58plain}|{state}|{urgency}|{exception.type}|{exception.note}"));
    Map<String, JobState> found = new HashMap<>();
    answer
        .output()
        .lines()
        .map(line -> line.split("\\|", 6))
        .filter(job -> job.length == 6)
        .forEach(
            job ->
                found.merge(
                    job[0],
                    state(job[1], job[2], job[3].equals("0"), job[4], job[5].strip()),
                    JobState::orTwin));
    return answer.succeeded() ? Optional.of(found) : Optional.empty();
  }

  private static JobState state(
      String id, String state, boolean held, String exception, String note) {
    return switch (exception) {
      case "cancel" -> new JobState(id, Phase.CANCELLED);
      case "timeout" -> new JobState(id, Phase.OUT_OF_TIME);
      case "oom" -> new JobState(id, Phase.OUT_OF_MEMORY);
      case "node-failure" -> new JobState(id, Phase.NODE_FAILED);
      case "preempt" -> new JobState(id, Phase.PREEMPTED);
      case "alloc" -> new JobState(id, Phase.QUEUED, note, true);
      default ->
          switch (state) {
            case "NEW", "SCHED" -> new JobState(id, Phase.QUEUED, held ? "held" : "", false);
            case "DEPEND", "PRIORITY" ->
                new JobState(id, Phase.QUEUED, state.toLowerCase(Locale.ROOT), false);
            case "CLEANUP" -> new JobState(id, Phase.WINDING_UP);
            case "INACTIVE" -> new JobState(id, Phase.ENDED, note, false);
            default -> new JobState(id, Phase.OTHER);
          };
    };
  }

  @Override
  public void cancel(String jobName, Path folder) throws IOException {
    Answer ids =
        commands.run(
            Call.of(FLUX, "jobs", "--no-header", "--name=" + jobName, "--format={id.f58plain}"));
    if (ids.succeeded() && !ids.output().isEmpty()) {
      commands.run(Call.of(FLUX, "cancel").with(ids.output().lines().toList()));
    }
  }

  @Override
  public String launcher() {
    return FLUX;
  }

  /**
   * An MPI's own launcher always speaks its library's protocol, but reaches no other node of Flux.
   */
  @Override
  public RankStarter rankStarter(Case wanted, Optional<String> enterImage) {
    return (found, mpi, program, exported) ->
        Objects.equals(JobRequest.nodesOf(wanted), 1) && !isFlux(found.program())
            ? RankStarter.ON_ONE_MACHINE.command(found, mpi, program, exported)
            : new RankStarter.Command(
                run(wanted, found, mpi)
                    + " "
                    + enterImage.map(enter -> enter + " ").orElse("")
                    + program,
                enterImage.isPresent());
  }

  private static String run(Case wanted, MpiLauncher found, Program.Mpi mpi) {
    String named = mpi.launcher();
    StringJoiner command = new StringJoiner(" ");
    command.add(
        named != null && isFlux(named) && named.strip().contains(" ") ? named.strip() : "flux run");
    // Open MPI 4 speaks Flux's own protocol. Later versions need the plugin flux-pmix.
    if (found.family() == MpiLauncher.Family.OPEN_MPI
        && !found.version().matches("[1-4]\\..*")
        && !mpi.launcherArgs().contains("pmi=")) {
      command.add("-o pmi=pmix");
    }
    Optional.ofNullable(JobRequest.nodesOf(wanted))
        .ifPresent(nodes -> command.add("--nodes=" + nodes));
    command.add("--ntasks=" + mpi.placement().ranks());
    Optional.ofNullable(mpi.placement().cpusPerRank())
        .ifPresent(cpus -> command.add("--cores-per-task=" + cpus));
    if (wanted.gpusPerRank() > 0) {
      command.add("--gpus-per-task=" + wanted.gpusPerRank());
    }
    // Else Flux kills the ranks 30 s after the first has ended, and pins none of them.
    Stream.of("exit-timeout=none", "cpu-affinity=per-task")
        .filter(
            option -> !(named + " " + mpi.launcherArgs()).contains(option.replaceFirst("=.*", "")))
        .forEach(option -> command.add("-o " + option));
    return command.add("-o exit-on-error").add(mpi.launcherArgs()).toString().strip();
  }

  private static boolean isFlux(String launcher) {
    return launcher.strip().matches("(?s)(\\S*/)?flux(\\s.*)?");
  }

  @Override
  public String agentFunctions(JobRequest request) {
    return ("cores=" + request.ranks() * request.cpusPerRank())
        + (" gpus=" + request.ranks() * request.gpusPerRank())
        + "\n"
        + Resource.text(Flux.class, "functions.sh");
  }

  /** Not all that start with FLUX_: to a fluid code, that is a word of its own. */
  @Override
  public String variablePrefix() {
    return "FLUX_(JOB_|URI|PMI_)";
  }

  @Override
  public Optional<Inherited> inherited() {
    return Inherited.shownBy("FLUX_URI", "FLUX_ENCLOSING_ID");
  }

  @Override
  public Check check() {
    return new Check(
        "n=$(flux getattr size) && echo Flux $(flux getattr version), with $n nodes",
        "No Flux instance answers flux getattr.");
  }
}
