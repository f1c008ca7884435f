package dev.ranksum.experiment.side;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * Fails a launch in which a rank called MPI_Abort with code 0, after which its launcher exits with
 * 0. Both Open MPI and MPICH print a notice, and both lose it on some launches.
 *
 * @param statusIsLaunchers whether any other abort would fail the launch too. If not, the command
 *     may expect one, and only a notice that gives the code 0 counts
 */
record Aborts(boolean statusIsLaunchers) {
  /**
   * With these, an aborting rank of Open MPI announces a delay by itself, and one of MPICH dies of
   * SIGABRT. Neither changes a launch that does not abort.
   */
  private static final Map<String, String> DEPENDABLE_SIGNS =
      Map.of("OMPI_MCA_opal_abort_delay", "1", "MPIR_CVAR_COREDUMP_ON_ABORT", "1");

  private static final String DELAY = "] Delaying for ";
  private static final Pattern DELAY_NOTICE =
      Pattern.compile(DELAY + "\\d+ seconds before aborting");

  /** Of Open MPI 4, of Open MPI 5, and of MPICH and its kin. */
  private static final Pattern NOTICE =
      Pattern.compile(
          "(?:MPI_ABORT was invoked on rank (?s:.{1,300}?)(?:with errorcode|Errorcode:)|application called MPI_Abort\\([^,\\n]{1,60},) (-?\\d{1,10})[.)\\s]");

  private static final Pattern QUOTED = Pattern.compile("'[^']*+'|\"[^\"]*+\"");
  private static final Pattern LAUNCHER = Pattern.compile("\\b(mpirun|mpiexec|srun)\\b");
  private static final Pattern ALLOWS_FAILURE =
      Pattern.compile("\\|\\||&|(?<![^\\s;(])(!|if|elif|while|until|set \\+\\w+)\\s");
  private static final int CHUNK = 1 << 16;
  private static final int LONGEST_NOTICE = 512;

  /** For a program whose shell text is {@code command}. */
  static Aborts of(Program program, String command) {
    String code =
        QUOTED.matcher(command).replaceAll("_").replaceAll("\\\\\n|&&|>&|&>|\\|&", " ").strip();
    String[] around = LAUNCHER.split(code, -1);
    boolean endsWithLaunch =
        around.length == 2 && !around[0].contains("!") && around[1].matches("[^;|&)`\n]*");
    boolean stopsAtAnyFailure = !ALLOWS_FAILURE.matcher(code).find() && !command.contains("$?");
    return new Aborts(
        program instanceof Program.Mpi
            ? stopsAtAnyFailure
            : endsWithLaunch || (around.length > 1 && stopsAtAnyFailure));
  }

  /** The same step, in which an abort shows. The scenario's own variables win. */
  Step madeToShow(Step step) {
    return statusIsLaunchers ? step.withDefaults(DEPENDABLE_SIGNS) : step;
  }

  /**
   * Fails the case if a launch that exited with 0 was aborted. Standard output is searched too,
   * since {@code 2>&1} puts the notice there.
   */
  void requireNone(FailureCause cause, String what) throws IOException {
    Outcome outcome = cause.outcome();
    if (showsAbort(outcome.stderr()) || showsAbort(outcome.stdout())) {
      throw cause.abortedWithZero(what);
    }
  }

  /** The exit code that the first notice of an abort in a text stands for. */
  static OptionalInt exitCodeIn(String text) {
    return NOTICE.matcher(text).results().mapToInt(notice -> exitCode(notice.group(1))).findFirst();
  }

  private static int exitCode(String errorCode) {
    return Math.floorMod(Long.parseLong(errorCode), 256);
  }

  /** Reads chunks, since an output may be of any size and have lines of any length. */
  private boolean showsAbort(Path output) throws IOException {
    try (InputStream in = Files.newInputStream(output)) {
      String text = "";
      for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
        text =
            text.substring(Math.max(0, text.length() - LONGEST_NOTICE))
                + new String(chunk, ISO_8859_1);
        // A search for fixed text is many times faster than a pattern's.
        if ((text.contains("MPI_A")
                && NOTICE
                    .matcher(text)
                    .results()
                    .anyMatch(notice -> exitCode(notice.group(1)) == 0))
            || (statusIsLaunchers && text.contains(DELAY) && DELAY_NOTICE.matcher(text).find())) {
          return true;
        }
      }
      return false;
    }
  }
}
