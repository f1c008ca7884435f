package dev.ranksum.launch.batch;

import dev.ranksum.files.Text;
import dev.ranksum.launch.Cancellation;
import dev.ranksum.model.CaseFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Runs a scheduler's commands on this machine.
 *
 * @param absent the message for a command that is not installed
 */
public record SchedulerCommands(String absent) {
  private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(60);

  /** What a command printed. */
  public record Answer(boolean succeeded, String output, String errors) {}

  /**
   * Runs a command in a folder.
   *
   * @param hidden matches the variables that would override the command's options
   */
  public Answer run(Path folder, String hidden, String... command) throws IOException {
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
          Text.read(output).strip(),
          ended ? Text.read(errors).strip() : command[0] + " timed out");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.failure();
    } finally {
      Files.delete(output);
      Files.delete(errors);
    }
  }

  private Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new CaseFailure(absent, e);
    }
  }
}
