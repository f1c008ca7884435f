package dev.ranksum.launch.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.launch.Cancellation;
import dev.ranksum.launch.CpuCounters;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Output;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.StepRules;
import dev.ranksum.launch.shell.FailedLine;
import dev.ranksum.model.sample.Load;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one step at a time on this machine, within its timeout and its limit on output, and ends all
 * that the step started.
 */
final class Supervisor {
  private static final String SHELL =
      Files.isExecutable(Path.of("/bin/bash")) ? "/bin/bash" : "/bin/sh";

  /**
   * Java encodes arguments and variables for the locale, which in CI is often plain ASCII, so the
   * step comes through standard input. With {@code eval}, the shell's messages give the lines of
   * the step.
   */
  private static final String RUN_STEP = ". /dev/stdin; exec </dev/null; eval \"$ranksum_step\"";

  private static final long OUTPUT_CHECK_NANOS = Duration.ofMillis(50).toNanos();

  private final Strays strays = new Strays();
  private final Watchdog watchdog;
  private @Nullable Process running;
  private boolean cancelled;

  Supervisor(Watchdog watchdog) {
    this.watchdog = watchdog;
  }

  /** Runs a step in {@code folder}, with its output in files in {@code logs}. */
  Outcome run(Step step, Path folder, Path logs) throws IOException {
    Watchdog.Watched watched = watchdog.watchNextStep();
    Path tmp = watched.tmp();
    String token = watched.token();
    Path stdout = logs.resolve("stdout");
    Path stderr = logs.resolve("stderr");
    List<Path> output = List.of(stdout, stderr);
    Path startedFile = tmp.resolve(".started");
    ProcessBuilder builder =
        new ProcessBuilder(SHELL, "-c", RUN_STEP)
            .directory(folder.toFile())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "TMPDIR",
                tmp.toString(),
                "RANKSUM_STARTED",
                startedFile.toString(),
                StepRules.TOKEN,
                token));
    useDecimalPoints(builder.environment());
    // The shell reads some variables, such as BASH_ENV, before it gets to the exports.
    builder.environment().putAll(step.env());
    String countersBefore = CpuCounters.here();
    Instant startedAt = Instant.now();
    long started = System.nanoTime();
    Process process = start(builder);
    Outcome outcome;
    try {
      watchdog.started(process);
      send(step, process);
      boolean ended = ended(process, step.timeout(), output, Output.LIMIT);
      double seconds = (System.nanoTime() - started) / 1e9;
      Load load = CpuCounters.between(countersBefore, CpuCounters.here(), seconds);
      boolean flooded = Output.size(output) > Output.LIMIT;
      if (!ended) {
        if (!flooded) {
          letRanksTell(process, folder.resolve(StepRules.WATCH), output);
        }
        stop(process, output);
      }
      if (isCancelled()) {
        throw Cancellation.failure();
      }
      double setup = secondsUntil(startedFile, startedAt);
      outcome =
          new Outcome(
              ended ? process.exitValue() : -1,
              !ended && !flooded,
              Math.max(0, seconds - setup),
              load,
              stdout,
              stderr,
              flooded,
              FailedLine.beside(startedFile));
    } finally {
      strays.sweep(token);
      watchdog.ended(process);
      watchdog.giveBack(watched);
    }
    if (!outcome.succeeded()) {
      Output.shorten(stdout);
      Output.shorten(stderr);
    }
    return outcome;
  }

  private static void send(Step step, Process shell) {
    try (OutputStream in = shell.getOutputStream()) {
      in.write(
          (step.exports() + "\nranksum_step=" + Shell.quote(step.text()) + "\n").getBytes(UTF_8));
    } catch (IOException endedEarly) { // The shell's exit code tells why.
    }
  }

  /** A program's output must not depend on who runs it. */
  private static void useDecimalPoints(Map<String, String> environment) {
    String all = environment.remove("LC_ALL");
    if (all != null && !all.isEmpty()) {
      environment.put("LANG", all);
    }
    environment.put("LC_NUMERIC", "C");
  }

  void cancel() {
    Process process;
    synchronized (this) {
      cancelled = true;
      process = running;
    }
    if (process != null && process.isAlive()) {
      stop(process, List.of());
    }
  }

  private synchronized Process start(ProcessBuilder builder) throws IOException {
    if (cancelled) {
      throw Cancellation.failure();
    }
    running = builder.start();
    return running;
  }

  private synchronized boolean isCancelled() {
    return cancelled;
  }

  private static void letRanksTell(Process process, Path watch, List<Path> output) {
    Path late = watch.resolve(StepRules.LATE);
    try {
      Files.writeString(late, "");
      ended(process, StepRules.TELLING, output, Output.LIMIT);
      Files.delete(late);
    } catch (IOException noRankIsWatched) { // The step is ended at once.
    }
  }

  private static void stop(Process process, List<Path> output) {
    List<ProcessHandle> family =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    family.forEach(ProcessHandle::destroy);
    ended(process, StepRules.GRACE, output, Output.LIMIT + Output.LIMIT / 4);
    family.forEach(ProcessHandle::destroyForcibly);
    ended(process, StepRules.GRACE, List.of(), 0);
  }

  /** Waits no longer once the output has more than {@code mostBytes}. */
  private static boolean ended(
      Process process, Duration within, List<Path> output, long mostBytes) {
    long start = System.nanoTime();
    long patience = TimeUnit.NANOSECONDS.convert(within);
    try {
      for (long left = patience; left > 0; left = patience - (System.nanoTime() - start)) {
        if (process.waitFor(Math.min(left, OUTPUT_CHECK_NANOS), TimeUnit.NANOSECONDS)) {
          return true;
        }
        if (Output.size(output) > mostBytes) {
          break;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return false;
  }

  /** Zero where nothing came before the step itself, or {@code date} has no nanoseconds. */
  private static double secondsUntil(Path stampFile, Instant start) throws IOException {
    String stamp = Files.exists(stampFile) ? Files.readString(stampFile).strip() : "";
    return stamp.matches("\\d{19}")
        ? Duration.between(start, Instant.ofEpochSecond(0, Long.parseLong(stamp))).toNanos() / 1e9
        : 0;
  }
}
