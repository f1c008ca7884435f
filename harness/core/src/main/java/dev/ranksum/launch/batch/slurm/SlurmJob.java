package dev.ranksum.launch.batch.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.launch.batch.Allocation;
import dev.ranksum.launch.batch.Spool;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Batch;
import dev.ranksum.text.Digest;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A batch job, from its submission to whatever ends it. */
public final class SlurmJob implements Allocation {
  /** How long a controller may be away while a job is not yet running. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** A network file system can hide what a node wrote for a minute. */
  private static final Duration SILENT_NODE = Duration.ofSeconds(90);

  private static final Duration LAST_FILES = Duration.ofSeconds(20);
  private static final Pattern UNREACHABLE =
      Pattern.compile(
          "(?i)contact slurm controller|timed out|temporarily|receive failure|zero bytes|standby mode|MaxSubmit");
  private static final Pattern NEVER_STARTS =
      Pattern.compile(
          "Partition(TimeLimit|NodeLimit|Config)|BadConstraints|Invalid(Account|QOS)|.*Max.*PerJob.*|DependencyNeverSatisfied");
  private static final Map<String, String> TAKEN_AWAY =
      Map.of(
          "CANCELLED", "was cancelled",
          "TIMEOUT", "reached its time limit. Raise \"time_limit\", or lower the repetitions",
          "NODE_FAIL", "lost a node, which failed. Run it again",
          "BOOT_FAIL", "got a node that failed to boot. Run it again",
          "PREEMPTED", "was preempted by another. Run it again, or choose another \"qos\"",
          "DEADLINE", "could not start before its deadline",
          "OUT_OF_MEMORY", "ran out of memory. Ask for more in \"sbatch_args\"");
  private static final Set<String> ENDED =
      Set.of("COMPLETED", "FAILED", "REVOKED", "SPECIAL_EXIT", SlurmQueue.GONE);

  private final JobScript script;
  private final Batch batch;
  private final Spool spool;
  private final SlurmRuntime runtime;
  private final SlurmQueue queue;
  private final String name;
  private final Instant began = Instant.now();
  private String id = "";
  private String told = "";
  private String pulse = "";
  private Instant pulseHeard = began;
  private @Nullable Instant endSeen;

  public SlurmJob(JobScript script, Spool spool, SlurmRuntime runtime) {
    this.script = script;
    this.spool = spool;
    this.runtime = runtime;
    queue = runtime.queue();
    batch = script.wanted().site().batch();
    name =
        "ranksum-"
            + FileName.of(script.wanted().id().toString()).replaceAll("[^\\w.=-]", "_")
            + "-"
            + Digest.of(spool.folder().toString()).substring(0, 8);
  }

  @Override
  public void start() throws IOException {
    Path record = spool.folder().resolve("job-id");
    id = Files.exists(record) ? Files.readString(record) : submit();
    AtomicFile.write(record, id);
    queue.watch(name);
  }

  /**
   * An attempt that got no answer may still have made a job, so the queue is asked before the next.
   */
  private String submit() throws IOException {
    Path file = spool.folder().resolve("job.sh");
    boolean attempted = Files.exists(file);
    Files.writeString(file, script.text());
    String overridden =
        batch.choices().keySet().stream()
            .map(choice -> "|" + choice.toUpperCase(Locale.ROOT))
            .collect(joining("", "SBATCH_(TIMELIMIT|OUTPUT|WAIT", ")"));
    String complaint = "squeue gets no answer";
    for (Duration pause = Duration.ofSeconds(1);
        ;
        pause = Collections.min(List.of(pause.multipliedBy(2), Duration.ofSeconds(30)))) {
      Optional<String> earlier =
          attempted
              ? SlurmQueue.lookUp(List.of(name)).map(found -> requireNonNull(found.get(name)).id())
              : Optional.of("");
      if (spool.hasStarted() || !earlier.orElse("").isEmpty()) {
        return earlier.filter(found -> !found.isEmpty()).orElse(name);
      }
      if (earlier.isPresent()) {
        attempted = true;
        SlurmQueue.Answer answer = SlurmQueue.run(spool.folder(), overridden, sbatch());
        if (answer.succeeded()) {
          return answer.output().lines().reduce("", (banner, last) -> last).replaceFirst(";.*", "");
        }
        runtime.requireNotCancelled();
        complaint =
            Words.shortened(
                answer.errors().replace("sbatch: error: ", "").lines().collect(joining("; ")), 400);
        if (!UNREACHABLE.matcher(complaint).find()) {
          throw new CaseFailure(
              "Slurm refused the job: " + complaint + ". \"run --dry-run\" prints the job script.");
        }
        tell("Slurm takes no job now, and is asked again: " + complaint);
      }
      if (hasPassed(
          began,
          complaint.contains("MaxSubmit")
              ? batch.queueTimeout()
              : Collections.min(List.of(PATIENCE, batch.queueTimeout())))) {
        throw new CaseFailure(
            "the job could not be submitted in " + lengthSince(began) + ": " + complaint);
      }
      runtime.sleep(pause);
    }
  }

  private String[] sbatch() throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of("sbatch", "--parsable", "--job-name=" + name, "--chdir=" + spool.folder()));
    if (script.hasOwnLimit()) {
      SlurmQueue.limitOf(
              batch.choices().getOrDefault("partition", System.getenv("SBATCH_PARTITION")))
          .stream()
          .filter(allowed -> allowed < script.minutes())
          .forEach(allowed -> command.add("--time=" + allowed));
    }
    command.add("job.sh");
    return command.toArray(String[]::new);
  }

  @Override
  public void check() throws IOException {
    if (spool.hasEnded()) {
      queue.hurry();
    }
    SlurmQueue.Status status =
        queue.status(name).orElse(new SlurmQueue.Status(id, "", "the controller does not answer"));
    requireNotTakenAway(status);
    if (ENDED.contains(status.state())) {
      endSeen = requireNonNullElse(endSeen, Instant.now());
      if (spool.hasEnded() || hasPassed(endSeen, LAST_FILES)) {
        throw failure(
            spool.hasStarted()
                ? "ended before its launches were done" + spool.complaint()
                : "ended without starting"
                    + spool.complaint()
                    + ". The project must lie on a file system that the compute nodes share");
      }
    } else if (spool.hasStarted()) {
      endSeen = null;
      checkRunning(status);
    } else {
      endSeen = null;
      checkWaiting(status);
    }
  }

  private void checkRunning(SlurmQueue.Status status) throws IOException {
    tell("job " + id + " is running");
    String now = spool.pulse();
    if (!now.equals(pulse) || status.state().equals("SUSPENDED")) {
      pulse = now;
      pulseHeard = Instant.now();
    }
    if (hasPassed(pulseHeard, SILENT_NODE)) {
      throw failure(
          spool.hasEnded()
              ? "ended before its launches were done" + spool.complaint()
              : "has been silent for "
                  + lengthSince(pulseHeard)
                  + ", so its node is dead or cut off. Run it again");
    }
  }

  private void checkWaiting(SlurmQueue.Status status) {
    pulseHeard = Instant.now();
    if (status.state().equals("PENDING")) {
      tell(
          "job "
              + id
              + " is queued"
              + (status.reason().equals("None") ? "" : " (" + status.reason() + ")"));
    }
    if (NEVER_STARTS.matcher(status.reason()).matches()) {
      throw failure(
          "can never start ("
              + status.reason()
              + "). It asks for "
              + Words.count(script.minutes(), "minute")
              + ": set \"time_limit\", lower \"timeout\", or ask for other nodes");
    }
    if (queue.silence().compareTo(PATIENCE) > 0) {
      throw failure(
          "has not started, and Slurm's controller has not answered for "
              + Words.count(queue.silence().toMinutes(), "minute"));
    }
    if (hasPassed(began, batch.queueTimeout())) {
      throw failure(
          "was still in the queue after "
              + lengthSince(began)
              + " ("
              + status.reason()
              + "), and is cancelled. To wait longer, raise \"queue_timeout\"");
    }
  }

  /** Slurm ends the ranks first, and says why once the job has wound up. */
  @Override
  public void explainFailure() throws IOException {
    for (Instant since = Instant.now();
        !hasPassed(since, SILENT_NODE);
        runtime.sleep(Duration.ofSeconds(1))) {
      Optional<SlurmQueue.Status> status =
          SlurmQueue.lookUp(List.of(name)).map(found -> found.get(name));
      status.ifPresent(this::requireNotTakenAway);
      if (status.filter(known -> known.state().equals("COMPLETING")).isEmpty()) {
        return;
      }
    }
  }

  @Override
  public void kill() throws IOException {
    if (Files.exists(spool.folder().resolve("job.sh"))) {
      // Where the controller is away, the job finds the request to stop when it starts.
      SlurmQueue.run(spool.folder(), "SCANCEL_.*", "scancel", "--name=" + name);
    }
  }

  @Override
  public void release() {
    queue.forget(name);
  }

  private void requireNotTakenAway(SlurmQueue.Status status) {
    String fate = TAKEN_AWAY.get(status.state());
    if (fate != null) {
      throw failure(fate);
    }
  }

  private CaseFailure failure(String what) {
    return new CaseFailure("Slurm job " + id + " " + what + ".");
  }

  private void tell(String news) {
    if (!news.equals(told)) {
      told = news;
      runtime.progress(script.wanted().id() + ": " + news);
    }
  }

  private static boolean hasPassed(Instant since, Duration length) {
    return Instant.now().isAfter(since.plus(length));
  }

  private static String lengthSince(Instant since) {
    Duration length = Duration.between(since, Instant.now());
    return length.toMinutes() < 2
        ? length.toSeconds() + " s"
        : Words.count(length.toMinutes(), "minute");
  }
}
