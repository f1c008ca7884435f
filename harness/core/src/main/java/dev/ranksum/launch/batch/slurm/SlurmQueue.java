package dev.ranksum.launch.batch.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.launch.Cancellation;
import dev.ranksum.model.CaseFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's commands. The states of all of a run's jobs come from one call, made ever less often.
 * {@code sacct} is never needed.
 */
final class SlurmQueue {
  /** The state of a job that the controller no longer lists. */
  static final String GONE = "GONE";

  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
  private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(60);

  /** A star marks the default, and the limit reads [DAYS-][HOURS:]MINUTES:SECONDS. */
  private static final Pattern PARTITION_LIMIT =
      Pattern.compile("(\\S+?)(\\*)? (?:(\\d+)-)?(?:(\\d+):)?(\\d+):\\d+\\s*");

  record Status(String id, String state, String reason) {}

  record Answer(boolean succeeded, String output, String errors) {}

  private final Set<String> watched = ConcurrentHashMap.newKeySet();
  private final Map<String, Status> known = new ConcurrentHashMap<>();
  private final Semaphore polling = new Semaphore(1);
  private volatile Instant asked = Instant.EPOCH;
  private volatile Duration pause = SHORTEST_PAUSE;
  private volatile @Nullable Instant silentSince;

  void watch(String name) {
    watched.add(name);
    hurry();
  }

  void forget(String name) {
    watched.remove(name);
    known.remove(name);
  }

  /** Something has happened, so the next look should come soon. */
  void hurry() {
    pause = SHORTEST_PAUSE;
  }

  /** How long the controller has not answered. */
  Duration silence() {
    Instant since = silentSince;
    return since == null ? Duration.ZERO : Duration.between(since, Instant.now());
  }

  /** The last that was heard of a watched job; empty if nothing was yet. */
  Optional<Status> status(String name) throws IOException {
    if (Instant.now().isAfter(asked.plus(pause)) && polling.tryAcquire()) {
      try {
        List<String> names = List.copyOf(watched);
        Optional<Map<String, Status>> answer = lookUp(names);
        answer.ifPresent(known::putAll);
        silentSince = answer.isPresent() ? null : requireNonNullElse(silentSince, Instant.now());
        asked = Instant.now();
        pause = Collections.min(List.of(LONGEST_PAUSE, pause.multipliedBy(5).dividedBy(4)));
      } finally {
        polling.release();
      }
    }
    return Optional.ofNullable(known.get(name));
  }

  /**
   * Asks at once. Names are used since an id that was purged would fail the whole call. Empty if
   * there is no answer.
   */
  static Optional<Map<String, Status>> lookUp(List<String> names) throws IOException {
    Answer answer =
        run(
            Path.of("/"),
            "SQUEUE_.*",
            "squeue",
            "--noheader",
            "--all",
            "--states=all",
            "--format=%j|%i|%T|%r",
            "--name=" + String.join(",", names));
    Map<String, Status> found = new HashMap<>();
    answer
        .output()
        .lines()
        .map(line -> line.strip().split("\\|", 4))
        .filter(fields -> fields.length == 4)
        .forEach(fields -> found.put(fields[0], new Status(fields[1], fields[2], fields[3])));
    names.forEach(name -> found.putIfAbsent(name, new Status("", GONE, "")));
    return answer.succeeded() ? Optional.of(found) : Optional.empty();
  }

  /**
   * The longest that a job may run, in minutes; empty if there is no limit or no answer.
   *
   * @param partition null for the default one
   */
  static OptionalLong limitOf(@Nullable String partition) throws IOException {
    return run(Path.of("/"), "SINFO_.*", "sinfo", "--noheader", "--all", "--format=%P %l")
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

  /**
   * Runs one of Slurm's commands.
   *
   * @param hidden the variables that would override its options
   */
  static Answer run(Path folder, String hidden, String... command) throws IOException {
    Path output = Files.createTempFile("ranksum", ".out");
    Path errors = Files.createTempFile("ranksum", ".err");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectInput(new File("/dev/null"))
              .redirectOutput(output.toFile())
              .redirectError(errors.toFile());
      builder.environment().keySet().removeIf(name -> name.matches(hidden));
      Process process = start(builder);
      boolean ended = process.waitFor(COMMAND_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      process.destroyForcibly();
      return new Answer(
          ended && process.exitValue() == 0,
          new String(Files.readAllBytes(output), UTF_8).strip(),
          ended
              ? new String(Files.readAllBytes(errors), UTF_8).strip()
              : command[0] + " timed out");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.failure();
    } finally {
      Files.delete(output);
      Files.delete(errors);
    }
  }

  private static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new CaseFailure(
          "Slurm's commands (sbatch, squeue, sinfo and scancel) are not on the PATH. Run this on the cluster's login node, or pass --runtime local.",
          e);
    }
  }
}
