package dev.ranksum.launch.batch.pbs;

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
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * OpenPBS and PBS Professional. Where the server keeps a history of jobs, it tells why one ended.
 */
public final class Pbs implements Scheduler {
  private static final String ARGUMENTS = "qsub_args";
  private static final Pattern ID = Pattern.compile("(?m)^(\\d+(\\.\\S+)?)$");
  private static final Pattern AWAY =
      Pattern.compile("(?i)cannot connect to server|communication failure|end of file|timed out");
  private static final Pattern FULL = Pattern.compile("Maximum number of jobs|would exceed");
  private static final Pattern TOO_MANY_JOBS =
      Pattern.compile("Maximum number of jobs|would exceed(?!.*on resource)");
  private static final Pattern ATTRIBUTE = Pattern.compile("(?m)^ {4}([\\w.]+) = (.*)$");
  private static final Pattern NEVER_STARTS =
      Pattern.compile("Can Never Run|too many failed attempts");
  private static final String NO_HISTORY = "not configured to maintain job history";

  private final SchedulerCommands commands;

  public Pbs() {
    this(new SchedulerCommands.Installed("PBS", "qsub, qstat, qselect and qdel"));
  }

  Pbs(SchedulerCommands commands) {
    this.commands = commands;
  }

  @Override
  public String name() {
    return "pbs";
  }

  @Override
  public Terms terms() {
    return new Terms("PBS", "qstat", "pbsdsh", ARGUMENTS, "");
  }

  @Override
  public String script(JobRequest request) throws IOException {
    Directives directives = new Directives(request, ARGUMENTS);
    JobRequest.Shape chunks = request.shape().orElse(new JobRequest.Shape(request.ranks(), 1));
    long gpus = request.gpusPerRank() * chunks.ranksPerNode();
    directives.addUnlessSet(
        "\\S*select=",
        "-l select="
            + chunks.nodes()
            + (":ncpus=" + request.cpusPerRank() * chunks.ranksPerNode())
            + (":mpiprocs=" + chunks.ranksPerNode())
            + (":ompthreads=" + request.cpusPerRank())
            + (gpus > 0 ? ":ngpus=" + gpus : ""));
    directives.addUnlessSet(
        "\\S*place=",
        "-l place="
            + (request.shape().isPresent() ? "scatter" : "free")
            + (request.isExclusive() ? ":exclhost" : ""));
    directives.addUnlessSet("\\S*walltime=", "-l walltime=" + request.minutes() + ":00");
    List.of("-r n", "-V", "-S /bin/sh", "-o /dev/null").forEach(directives::add);
    directives.addChoice("account", "-A ");
    directives.addChoice("partition", "-q ");
    return directives.render(Pbs.class, "#PBS", Map.of());
  }

  @Override
  public OptionalLong mostMinutes(JobRequest request) throws IOException {
    if (request.sets(ARGUMENTS, "-q")) {
      return OptionalLong.empty();
    }
    Map<String, String> server = attributes(commands.run(Call.of("qstat", "-B", "-f")).output());
    String queue = request.choice("partition").orElse(server.getOrDefault("default_queue", ""));
    long most = mostMinutes(queue, limitIn(server).orElse(Long.MAX_VALUE), new HashSet<>());
    return most == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(most);
  }

  /**
   * The server's limit holds where a queue has none. A routing queue hands a job on to one that
   * takes it.
   */
  private long mostMinutes(String name, long ofServer, Set<String> seen) throws IOException {
    Map<String, String> queue =
        name.isEmpty()
            ? Map.of()
            : attributes(commands.run(Call.of("qstat", "-Q", "-f", name)).output());
    long further = 0;
    seen.add(name);
    for (String next : queue.getOrDefault("route_destinations", "").split("\\s*,\\s*", -1)) {
      if (!next.isEmpty() && !seen.contains(next)) {
        further = Math.max(further, mostMinutes(next, ofServer, seen));
      }
    }
    return Math.min(limitIn(queue).orElse(ofServer), further == 0 ? Long.MAX_VALUE : further);
  }

  private static OptionalLong limitIn(Map<String, String> attributes) {
    return JobRequest.minutesIn(attributes.getOrDefault("resources_max.walltime", ""));
  }

  /**
   * A limit on a resource holds for the sum of some jobs. If there are none, this job is too large
   * by itself.
   */
  @Override
  public Submission submit(JobRequest request, String jobName, Path folder) throws IOException {
    Submission submission = qsub(jobName, folder, FULL);
    if (submission instanceof Submission.Deferred deferred
        && deferred.complaint().contains("limit on resource")) {
      Answer others =
          commands.run(
              deferred.complaint().contains("user")
                  ? Call.of("qselect", "-u", System.getProperty("user.name"))
                  : Call.of("qselect"));
      if (others.succeeded() && others.output().isEmpty()) {
        // The last of them may have ended a moment ago.
        submission = qsub(jobName, folder, TOO_MANY_JOBS);
      }
    }
    return submission.advising(
        "resource limits|limit on resource|rejected by all possible destinations",
        "It asks for "
            + Words.count(request.minutes(), "minute")
            + ": set \"time_limit\", or ask for fewer nodes");
  }

  /** Grid Engine has a qsub too, which would take the script, but refuses {@code -j oe}. */
  private Submission qsub(String jobName, Path folder, Pattern full) throws IOException {
    return commands
        .run(
            Call.of("qsub", "-j", "oe", "-N", jobName, SCRIPT).in(folder).hiding("PBS_DPREFIX|PWD"))
        .asSubmission(ID, AWAY, full);
  }

  /**
   * PBS also says "Can Never Run" while the nodes that would fit are down, and judges again in each
   * cycle.
   */
  @Override
  public Duration patienceWith(JobState hopeless) {
    return hopeless.reason().contains("Can Never Run") ? Duration.ofHours(1) : Duration.ZERO;
  }

  /**
   * The plain form is read, since qstat's JSON can be invalid where a job exports its variables.
   */
  @Override
  public Optional<Map<String, JobState>> states(List<Ticket> jobs) throws IOException {
    List<String> ids = new ArrayList<>();
    for (Ticket job : jobs) {
      Answer known =
          job.id().isEmpty()
              ? withHistory("qselect", List.of("-N", job.name()))
              : new Answer(true, job.id(), "");
      if (!known.succeeded()) {
        return Optional.empty();
      }
      ids.addAll(known.output().lines().toList());
    }
    if (ids.isEmpty()) {
      return Optional.of(Map.of());
    }
    ids.add(0, "-f");
    Answer answer = withHistory("qstat", ids);
    if (!answer.succeeded()
        && !answer.errors().matches("(qstat: .*(Unknown Job Id|Job has finished).*\n?)+")) {
      return Optional.empty();
    }
    Map<String, JobState> found = new HashMap<>();
    for (String text : answer.output().split("(?m)^Job Id: ", -1)) {
      Map<String, String> job = attributes(text);
      if (job.containsKey("Job_Name")) {
        found.merge(
            job.get("Job_Name"), state(text.lines().findFirst().orElse(""), job), JobState::orTwin);
      }
    }
    return Optional.of(found);
  }

  private Answer withHistory(String command, List<String> arguments) throws IOException {
    Answer answer = commands.run(Call.of(command, "-x").with(arguments));
    return answer.errors().contains(NO_HISTORY)
        ? commands.run(Call.of(command).with(arguments))
        : answer;
  }

  /** A long value goes on in the next line, after a tab. */
  private static Map<String, String> attributes(String text) {
    Map<String, String> found = new HashMap<>();
    ATTRIBUTE
        .matcher(text.replace("\n\t", ""))
        .results()
        .forEach(line -> found.putIfAbsent(line.group(1), line.group(2)));
    return found;
  }

  private static JobState state(String id, Map<String, String> job) {
    String comment = job.getOrDefault("comment", "");
    return switch (job.getOrDefault("job_state", "")) {
      case "Q", "W", "T" ->
          new JobState(id, Phase.QUEUED, comment, NEVER_STARTS.matcher(comment).find());
      case "H" ->
          new JobState(
              id,
              Phase.QUEUED,
              comment.isEmpty() ? "held" : comment,
              NEVER_STARTS.matcher(comment).find());
      case "S", "U" -> new JobState(id, Phase.SUSPENDED);
      case "E" -> new JobState(id, Phase.WINDING_UP);
      case "F" ->
          new JobState(
              id, end(job.getOrDefault("Exit_status", ""), job.getOrDefault("substate", "")));
      default -> new JobState(id, Phase.OTHER);
    };
  }

  /** A negative status is PBS's own. The substate 91 is that of a deleted job. */
  private static Phase end(String status, String substate) {
    return switch (status) {
      case "-28", "-29" -> Phase.OUT_OF_TIME;
      case "-26", "-27" -> Phase.OUT_OF_MEMORY;
      case "-4", "-14", "-20" -> Phase.NODE_FAILED;
      default -> substate.equals("91") ? Phase.CANCELLED : Phase.ENDED;
    };
  }

  @Override
  public void cancel(String jobName, Path folder) throws IOException {
    Answer ids = commands.run(Call.of("qselect", "-N", jobName));
    if (ids.succeeded() && !ids.output().isEmpty()) {
      commands.run(Call.of("qdel").with(ids.output().lines().toList()));
    }
  }

  @Override
  public RankStarter rankStarter(Case wanted, Optional<String> enterImage) {
    return OwnLauncher.onListedHosts(wanted, enterImage);
  }

  @Override
  public String agentFunctions(JobRequest request) {
    return OwnLauncher.listingHosts(Pbs.class, request);
  }

  @Override
  public String variablePrefix() {
    return "PBS_";
  }

  @Override
  public Optional<Inherited> inherited() {
    return Inherited.shownBy("PBS_JOBID", "PBS_NODEFILE");
  }

  @Override
  public Check check() {
    return new Check(
        "v=$(qstat -B -f | sed -n 's/^ *pbs_version = //p') && [ -n \"$v\" ] && echo PBS $v, with the queues $(qstat -Q -f | sed -n 's/^Queue: //p')",
        "No PBS server answers qstat.");
  }
}
