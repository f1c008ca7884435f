package dev.ranksum.launch.batch.lsf;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.launch.batch.Directives;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.batch.JobState;
import dev.ranksum.launch.batch.JobState.Phase;
import dev.ranksum.launch.batch.OwnLauncher;
import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.launch.batch.SchedulerCommands;
import dev.ranksum.launch.batch.SchedulerCommands.Answer;
import dev.ranksum.launch.batch.SchedulerCommands.Call;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** IBM Spectrum LSF, from version 10.1.0.2, whose {@code bjobs} prints JSON. */
public final class Lsf implements Scheduler {
  private static final String ARGUMENTS = "bsub_args";
  private static final Pattern ID = Pattern.compile("Job <(\\d+)> is submitted");
  private static final Pattern AWAY =
      Pattern.compile(
          "(?i)LSF is down|not responding|cannot connect|processing your request|try later|time ?out");
  private static final Pattern FULL = Pattern.compile("(?i)pending job threshold");

  /** A table's head, and its row. The default limit comes first, and the maximum last. */
  private static final Pattern RUN_LIMIT = Pattern.compile("(?m)^ *RUNLIMIT\\s+(\\d{1,9})\\S* min");

  /** Each cause by its keyword and by its description. */
  private static final Map<String, Phase> ENDS =
      Map.of(
          "TERM_(FORCE_)?(OWNER|ADMIN)|TERM_BUCKET_KILL|killed by (owner|root)", Phase.CANCELLED,
          "TERM_(RUN|CPU)LIMIT|(run time|CPU usage) limit", Phase.OUT_OF_TIME,
          "TERM_(MEMLIMIT|SWAP)|(memory|swap) usage limit", Phase.OUT_OF_MEMORY,
          "TERM_(ZOMBIE|REMOVE_HUNG_JOB|RC)\\b", Phase.NODE_FAILED,
          "TERM_PREEMPT|after preemption", Phase.PREEMPTED);

  private final SchedulerCommands commands;

  public Lsf() {
    this(new SchedulerCommands.Installed("LSF", "bsub, bjobs, bqueues and bkill"));
  }

  Lsf(SchedulerCommands commands) {
    this.commands = commands;
  }

  @Override
  public String name() {
    return "lsf";
  }

  @Override
  public Terms terms() {
    return new Terms("LSF", "bjobs", "blaunch", ARGUMENTS, "");
  }

  @Override
  public String script(JobRequest request) throws IOException {
    Directives directives = new Directives(request, ARGUMENTS);
    long cpus = request.cpusPerRank();
    long gpus = request.gpusPerRank();
    // LSF counts GPUs for each host or for each slot, and a rank of several slots is neither.
    Optional<Integer> perHost =
        request
            .shape()
            .map(JobRequest.Shape::ranksPerNode)
            .or(() -> gpus > 0 && cpus > 1 ? Optional.of(1) : Optional.empty());
    directives.add("-n " + request.slots());
    if (perHost.isPresent() || cpus > 1) {
      String span = perHost.map(ranks -> "ptile=" + ranks * cpus).orElse("block=" + cpus);
      directives.addUnlessSet("\\S*span\\[", "-R \"span[" + span + "]\"");
    }
    if (gpus > 0) {
      String number = perHost.map(ranks -> Long.toString(ranks * gpus)).orElse(gpus + "/task");
      directives.addUnlessSet("-gpu", "-gpu \"num=" + number + ":j_exclusive=yes\"");
    }
    directives.addUnlessSet("-W\\s", "-W " + request.minutes());
    if (request.isExclusive()) {
      directives.add("-x");
    }
    List.of("-rn", "-o /dev/null").forEach(directives::add);
    directives.addChoice("account", "-P ");
    directives.addChoice("partition", "-q ");
    return directives.render(Lsf.class, "#BSUB", Map.of());
  }

  /** Without a queue's name, LSF looks among the default queues for one that fits. */
  @Override
  public OptionalLong mostMinutes(JobRequest request) throws IOException {
    Optional<String> queue = request.choice("partition");
    return queue.isEmpty()
        ? OptionalLong.empty()
        : RUN_LIMIT
            .matcher(commands.run(Call.of("bqueues", "-l", queue.get())).output())
            .results()
            .mapToLong(limit -> Long.parseLong(limit.group(1)))
            .max();
  }

  /** Unless the site says otherwise, bsub reads directives only from its standard input. */
  @Override
  public Submission submit(JobRequest request, String jobName, Path folder) throws IOException {
    return commands
        .run(
            Call.of("bsub", "-J", jobName)
                .in(folder)
                .reading(folder.resolve(SCRIPT))
                .hiding("BSUB_QUIET.*|PWD"))
        .asSubmission(ID, AWAY, FULL)
        .advising(
            "(?i)exclusive|any default queue",
            "If the queue takes no exclusive jobs, set \"exclusive: false\" or name another as \"partition\"");
  }

  @Override
  public Optional<Map<String, JobState>> states(List<Ticket> jobs) throws IOException {
    Answer answer =
        commands.run(
            Call.of(
                "bjobs",
                "-a",
                "-J",
                "ranksum-*",
                "-json",
                "-o",
                "jobid job_name stat exit_reason pend_reason"));
    int start = answer.output().indexOf('{');
    if (start < 0) {
      return (answer.errors() + answer.output()).matches("(?s).*(is not found|No .*job found).*")
          ? Optional.of(Map.of())
          : Optional.empty();
    }
    JsonNode reply;
    try {
      reply = new ObjectMapper().readTree(answer.output().substring(start));
    } catch (JacksonException cutOff) {
      return Optional.empty();
    }
    Map<String, JobState> found = new HashMap<>();
    for (JsonNode job : reply.path("RECORDS")) {
      if (job.has("STAT")) {
        found.merge(job.path("JOB_NAME").asText(), state(job), JobState::orTwin);
      }
    }
    return reply.has("RECORDS") ? Optional.of(found) : Optional.empty();
  }

  private static JobState state(JsonNode job) {
    String id = job.path("JOBID").asText();
    String waits =
        job.path("PEND_REASON").asText().strip().replaceAll("\\s+", " ").replaceFirst(";$", "");
    String cause = job.path("EXIT_REASON").asText();
    return switch (job.path("STAT").asText()) {
      case "PEND", "PSUSP", "PROV", "WAIT" ->
          new JobState(id, Phase.QUEUED, waits, waits.contains("never satisfied"));
      case "USUSP", "SSUSP" -> new JobState(id, Phase.SUSPENDED);
      case "ZOMBI" -> new JobState(id, Phase.NODE_FAILED);
      case "DONE", "EXIT" -> new JobState(id, end(cause), cause, false);
      default -> new JobState(id, Phase.OTHER);
    };
  }

  private static Phase end(String cause) {
    return ENDS.entrySet().stream()
        .filter(end -> Pattern.compile(end.getKey()).matcher(cause).find())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(Phase.ENDED);
  }

  /** The 0 stands for all jobs of that name, and not only the last. */
  @Override
  public void cancel(String jobName, Path folder) throws IOException {
    commands.run(Call.of("bkill", "-J", jobName, "0"));
  }

  @Override
  public RankStarter rankStarter(Case wanted, Optional<String> enterImage) {
    return OwnLauncher.onListedHosts(wanted, enterImage);
  }

  @Override
  public String agentFunctions(JobRequest request) {
    return OwnLauncher.listingHosts(Lsf.class, request);
  }

  @Override
  public String variablePrefix() {
    return "LSB_|LSF_";
  }

  @Override
  public Optional<Inherited> inherited() {
    return Inherited.shownBy("LSB_JOBID", "LSB_MCPU_HOSTS");
  }

  @Override
  public Check check() {
    return new Check(
        "q=$(LSB_NTRIES=1 bqueues -w) && echo $(lsid | head -n 1), with the queues $(echo \"$q\" | awk 'NR > 1 { print $1 }')",
        "No LSF cluster answers bqueues.");
  }
}
