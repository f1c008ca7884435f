package dev.ranksum.launch.batch.gridengine;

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
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Grid Engine. Its queue forgets a job that has ended, so {@code qacct} is asked why, if it can
 * say.
 */
public final class GridEngine implements Scheduler {
  private static final String ARGUMENTS = "qsub_args";
  private static final Pattern ID = Pattern.compile("(?m)^(\\d+)$");
  private static final Pattern AWAY =
      Pattern.compile(
          "(?i)commlib error|unable to (contact|send message to) qmaster|failed receiving gdi");
  private static final Pattern FULL = Pattern.compile("(?i)jobs are allowed per (user|cluster)");

  /** Only the XML form has whole names. Those of Ranksum's jobs hold nothing that XML escapes. */
  private static final Pattern JOB =
      Pattern.compile("(?s)<JB_job_number>(\\d+)<.*?<JB_name>([^<]*)<.*?<state>([^<]*)<");

  private final SchedulerCommands commands;

  public GridEngine() {
    this(new SchedulerCommands.Installed("Grid Engine", "qsub, qstat, qconf and qdel"));
  }

  GridEngine(SchedulerCommands commands) {
    this.commands = commands;
  }

  @Override
  public String name() {
    return "gridengine";
  }

  @Override
  public Terms terms() {
    return new Terms("Grid Engine", "qstat", "qrsh", ARGUMENTS, "");
  }

  @Override
  public String script(JobRequest request) throws IOException {
    Directives directives = new Directives(request, ARGUMENTS);
    if (request.slots() > 1) {
      directives.addUnlessSet(
          "-pe\\s",
          "-pe " + request.choice("parallel_environment").orElse("mpi") + " " + request.slots());
    }
    if (request.gpusPerRank() > 0) {
      BigDecimal perSlot =
          BigDecimal.valueOf(request.gpusPerRank())
              .divide(BigDecimal.valueOf(request.cpusPerRank()), 6, RoundingMode.DOWN);
      directives.addUnlessSet(
          "\\S*gpus?=", "-l gpu=" + perSlot.stripTrailingZeros().toPlainString());
    }
    directives.addUnlessSet("\\S*h_rt=", "-l h_rt=" + request.minutes() * 60);
    if (request.isExclusive()) {
      directives.addUnlessSet("(-l|\\S*,)?excl", "-l exclusive=true");
    }
    // Without -w e, a job that no queue can hold waits for ever.
    directives.addUnlessSet("-w\\s", "-w e");
    List.of("-r n", "-V", "-cwd", "-S /bin/sh", "-j y", "-o " + LOG).forEach(directives::add);
    directives.addChoice("account", "-A ");
    directives.addChoice("partition", "-q ");
    return directives.render(GridEngine.class, "#$", Map.of());
  }

  /** Without a queue's name, Grid Engine looks for one that fits. */
  @Override
  public OptionalLong mostMinutes(JobRequest request) throws IOException {
    Optional<String> queue = request.choice("partition");
    return queue.isEmpty() || request.sets(ARGUMENTS, "-q")
        ? OptionalLong.empty()
        : JobRequest.minutesIn(
            field(commands.run(Call.of("qconf", "-sq", queue.get())).output(), "h_rt"));
  }

  @Override
  public Submission submit(JobRequest request, String jobName, Path folder) throws IOException {
    Call qsub = Call.of("qsub", "-terse", "-N", jobName).in(folder).hiding("PWD");
    Answer answer = commands.run(qsub.with(List.of(SCRIPT)));
    // The check of -w e also refuses a job that only has to wait for an exclusive one to end.
    if (answer.errors().contains("no suitable queues")) {
      Answer report = commands.run(qsub.with(List.of("-w", "v", SCRIPT)));
      if (report.succeeded() || report.errors().contains("exclusive resource")) {
        answer = commands.run(qsub.with(List.of("-w", "n", SCRIPT)));
      }
    }
    Submission submission = answer.asSubmission(ID, AWAY, FULL);
    return submission instanceof Submission.Refused refused
        ? new Submission.Refused(refused.complaint() + remedy(refused.complaint()))
        : submission;
  }

  /** Each site names these things itself. */
  private static String remedy(String complaint) {
    if (complaint.contains("unknown resource \"exclusive\"")) {
      return ". Set \"exclusive: false\", and name the site's own resource, if it has one, in \"qsub_args\"";
    }
    if (complaint.contains("unknown resource \"gpu\"")) {
      return ". Name the site's own resource in \"qsub_args\"";
    }
    return complaint.contains("parallel environment")
        ? ". Set \"parallel_environment\" to one that \"qconf -spl\" lists"
        : "";
  }

  @Override
  public Optional<Map<String, JobState>> states(List<Ticket> jobs) throws IOException {
    // A site's defaults may list the jobs of all users, or only those that run.
    Answer answer = commands.run(Call.of("qstat", "-xml", "-s", "prs", "-u", "$user"));
    if (!answer.succeeded() || !answer.output().endsWith("</job_info>")) {
      return Optional.empty();
    }
    List<String> names = jobs.stream().map(Ticket::name).toList();
    Map<String, JobState> found = new HashMap<>();
    for (Matcher job = JOB.matcher(answer.output()); job.find(); ) {
      if (names.contains(job.group(2))) {
        found.merge(job.group(2), state(job.group(1), job.group(3)), JobState::orTwin);
      }
    }
    for (Ticket job : jobs) {
      if (!found.containsKey(job.name()) && !job.id().isEmpty()) {
        accounted(job).ifPresent(state -> found.put(job.name(), state));
      }
    }
    return Optional.of(found);
  }

  private JobState state(String id, String letters) throws IOException {
    if (letters.contains("E")) {
      String details = commands.run(Call.of("qstat", "-j", id)).output();
      return new JobState(id, Phase.OTHER, field(details, "error reason +\\d+:"), true);
    }
    if (letters.contains("d")) {
      return new JobState(id, Phase.WINDING_UP);
    }
    if (letters.contains("q")) {
      return new JobState(id, Phase.QUEUED, letters.contains("h") ? "held" : "", false);
    }
    return new JobState(id, letters.matches(".*[sST].*") ? Phase.SUSPENDED : Phase.OTHER);
  }

  /** Only "failed" tells the cause: a job that never started has the exit status 0. */
  private Optional<JobState> accounted(Ticket job) throws IOException {
    Answer answer;
    try {
      answer = commands.run(Call.of("qacct", "-j", job.id()));
    } catch (CaseFailure notInstalled) {
      return Optional.empty();
    }
    // Ids come round again, and each task on another node has a record before the job's own.
    String last = answer.output().substring(answer.output().lastIndexOf("=====") + 1);
    if (!field(last, "jobname").equals(job.name())) {
      return Optional.empty();
    }
    String failed = field(last, "failed").replaceAll("\\s+", " ");
    Phase phase =
        switch (failed.replaceFirst("\\D.*", "")) {
          case "37" -> hasUsedItsTime(last) ? Phase.OUT_OF_TIME : Phase.OUT_OF_MEMORY;
          case "100" -> Phase.CANCELLED;
          default -> Phase.ENDED;
        };
    return Optional.of(
        new JobState(job.id(), phase, failed.equals("0") ? "" : "failed " + failed, false));
  }

  /** One code stands for the limits of both time and memory. */
  private static boolean hasUsedItsTime(String record) {
    Matcher limit = Pattern.compile("h_rt=(\\d{1,9})\\b").matcher(field(record, "category"));
    Matcher used = Pattern.compile("\\d{1,9}").matcher(field(record, "ru_wallclock"));
    return !limit.find()
        || !used.lookingAt()
        || Long.parseLong(used.group()) + 1 >= Long.parseLong(limit.group(1));
  }

  private static String field(String text, String name) {
    Matcher line = Pattern.compile("(?m)^" + name + " +(.*)$").matcher(text);
    return line.find() ? line.group(1).strip() : "";
  }

  @Override
  public void cancel(String jobName, Path folder) throws IOException {
    commands.run(Call.of("qdel", jobName));
  }

  @Override
  public RankStarter rankStarter(Case wanted, Optional<String> enterImage) {
    return OwnLauncher.onListedHosts(wanted, enterImage);
  }

  @Override
  public String agentFunctions(JobRequest request) {
    return OwnLauncher.listingHosts(GridEngine.class, request);
  }

  @Override
  public String variablePrefix() {
    return "SGE_|PE_HOSTFILE";
  }

  @Override
  public Optional<Inherited> inherited() {
    return Inherited.shownBy("JOB_ID", "SGE_JOB_SPOOL_DIR");
  }

  @Override
  public Check check() {
    return new Check(
        "q=$(qconf -sql) && echo $(qconf -help | head -n 1), with the queues $q, and the parallel environments $(qconf -spl)",
        "No Grid Engine master answers qconf.");
  }
}
