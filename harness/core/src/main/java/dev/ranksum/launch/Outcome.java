package dev.ranksum.launch;

import dev.ranksum.launch.shell.FailedLine;
import dev.ranksum.model.sample.Load;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * How a step ended. Its output files last until the host's next step.
 *
 * @param flooded whether it printed more than {@link Output#LIMIT}
 */
public record Outcome(
    int status,
    boolean timedOut,
    double seconds,
    Load load,
    Path stdout,
    Path stderr,
    boolean flooded,
    Optional<FailedLine> failedLine) {
  private static final Map<Integer, String> MEANINGS =
      Map.of(
          126,
          "not executable",
          127,
          "command not found",
          130,
          "interrupted",
          132,
          "illegal instruction",
          134,
          "aborted",
          135,
          "bus error",
          136,
          "arithmetic fault",
          137,
          "killed, perhaps for lack of memory",
          139,
          "segmentation fault",
          143,
          "terminated");

  /** For a step that a resumed run has already done. */
  public static final Outcome DONE_BEFORE =
      new Outcome(
          0,
          false,
          0,
          Load.UNKNOWN,
          Path.of("/dev/null"),
          Path.of("/dev/null"),
          false,
          Optional.empty());

  /** A failure that the shell dropped is the step's, whatever the shell then exited with. */
  public Outcome {
    status = failedLine.map(FailedLine::droppedStatus).filter(code -> code != 0).orElse(status);
  }

  public Outcome under(Load other) {
    return new Outcome(status, timedOut, seconds, other, stdout, stderr, flooded, failedLine);
  }

  public boolean succeeded() {
    return status == 0 && !timedOut && !flooded;
  }

  public static String describe(int status) {
    return "exit code "
        + status
        + (MEANINGS.containsKey(status) ? " (" + MEANINGS.get(status) + ")" : "");
  }
}
