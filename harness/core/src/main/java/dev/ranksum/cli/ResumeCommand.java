package dev.ranksum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.cli.terminal.ControlC;
import dev.ranksum.cli.terminal.ResultPrinter;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.run.detach.Journal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Wait for a detached run, or pick up one whose process was killed, and give its verdict.",
    footer = {
      "  ranksum run --testbed cluster --detach",
      "  ranksum resume",
      "  ranksum resume --cancel"
    })
final class ResumeCommand extends Subcommand {
  private static final Duration PAUSE = Duration.ofMillis(200);

  @Parameters(
      paramLabel = "RUN",
      arity = "0..1",
      description = "The id of a run. Default: the last that was detached or had jobs.")
  private @Nullable String id;

  @Option(names = "--cancel", description = "Cancel the run and its jobs, as Ctrl-C does.")
  private boolean cancel;

  @Override
  ExitCode run() throws IOException {
    Journal journal = Journal.find(ranksum.project(), id);
    AtomicBoolean cancelled = new AtomicBoolean(cancel);
    if (!journal.hasResults()) {
      terminal()
          .line(
              "Waiting for run "
                  + journal.id()
                  + ". Ctrl-C cancels it; closing this shell does not.");
      ControlC.handle(() -> cancelled.set(true));
    }
    if (cancel) {
      journal.cancel();
    }
    journal.keepRunning(Ranksum.class);
    long printed = 0;
    for (boolean running = true; running; printed = print(journal.output(), printed)) {
      if (cancelled.getAndSet(false)) {
        journal.cancel();
      }
      running = journal.isRunning();
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    if (!journal.hasResults()) {
      terminal()
          .error(
              "The process of run "
                  + journal.id()
                  + " ended without a verdict. To pick it up: "
                  + ranksum.nextCommand().resume());
      return ExitCode.FAILED;
    }
    RunResult run = ResultsFile.read(journal.folder());
    if (printed == 0) {
      new ResultPrinter(terminal(), ranksum.nextCommand()).print(run, journal.folder(), List.of());
    }
    return run.exitCode();
  }

  /** Prints the whole lines that have come since a position, and returns the new one. */
  private long print(Path output, long position) throws IOException {
    if (!Files.exists(output)) {
      return position;
    }
    try (InputStream in = Files.newInputStream(output)) {
      in.skipNBytes(position);
      byte[] bytes = in.readAllBytes();
      int end = bytes.length;
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      new String(bytes, 0, end, UTF_8).lines().forEach(terminal()::line);
      return position + end;
    }
  }
}
