package dev.ranksum.experiment.side;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Output;
import dev.ranksum.launch.shell.FailedLine;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the line of a failed step that most likely tells why. */
final class FailureCause {
  private static final Pattern CAUSE =
      Pattern.compile(
          "exited on signal|exiting improperly|are already filled|was unable to (launch|find)|execvp error|EXIT STRING|ranksum \\w+ error|/CRITICAL]|/ERROR]|undefined reference|^Unable to find executable");
  private static final Pattern TROUBLE =
      Pattern.compile("(?i)error|fault|signal|abort|not found|no such");

  /**
   * What a launcher adds when a rank calls MPI_Abort, or the shell when a signal ends a program.
   * Either would hide the program's own last words.
   */
  private static final Pattern ABORT_NOTICE =
      Pattern.compile(
          "(?ms)^-{20,}\\nMPI_ABORT was invoked.*?^-{20,}$|^[^\\n]*application called MPI_Abort[^\\n]*|^\\S*sh: line \\d+: +\\d+ [A-Z][^\\n]*");

  /** Open MPI 5 ends its notices with a NUL, which then begins the next line. */
  private static final Pattern LAUNCHER_CHATTER =
      Pattern.compile(
          "(?m)^\\x00?\\[\\S+:\\d+] .*(ORTE_ERROR_LOG|help message|help_aggregate|Delaying for \\d+ seconds).*");

  /** What MPICH's launcher adds when an abort, which the rank has explained, ends in SIGABRT. */
  private static final Pattern BAD_TERMINATION =
      Pattern.compile(
          "(?ms)^=+\\n= +BAD TERMINATION.*?EXIT STRING: Aborted.*?debugging suggestions$");

  private static final Pattern EXPLAINED_ABORT =
      Pattern.compile("Abort\\(-?\\d+\\) on node|called MPI_Abort");
  private static final int SIGABRT = 6;

  private static final Map<String, String> ADVICE =
      Map.of(
          "required file not found",
          "Does the script have Windows line ends, or name an interpreter that is missing?",
          "Unable to find executable",
          "Does the build make it? Add its target to the build's command, as in: cmake --build . --target all tests",
          "dlopen failed",
          "Was the program built with smpicc?",
          "are already filled",
          "To spawn more processes than there are cores, add --oversubscribe to launcher_args. Open MPI 5 then pins no rank.");

  private FailureCause() {}

  /** Fails the case unless the step succeeded. */
  static void requireSuccess(Outcome outcome, String what, Duration timeout) throws IOException {
    if (outcome.flooded()) {
      throw new CaseFailure(
          what
              + " was stopped, since it printed more than "
              + (Output.LIMIT >> 30)
              + " GiB"
              + sentence(of(outcome))
              + " If it must print so much, send that to a file.");
    }
    if (outcome.timedOut()) {
      throw new CaseFailure(
          what
              + " timed out after "
              + Numbers.quantity(timeout.toMillis() / 1e3, "s", 6)
              + ". If it only needs longer, raise its timeout.");
    }
    if (!outcome.succeeded()) {
      String hint = of(outcome);
      String ending = withLine(hint, outcome.failedLine());
      // Under the settings of Aborts, MPICH's exit code is that of SIGABRT, and not the program's.
      OptionalInt aborted = Aborts.exitCodeIn(CaseLog.end(outcome.stderr()));
      if (aborted.isPresent() && outcome.status() % 128 == SIGABRT) {
        throw aborted.getAsInt() == 0
            ? abortedWithZero(outcome, what)
            : new CaseFailure(what + " failed with exit code " + aborted.getAsInt() + ending);
      }
      // A launcher's own exit codes do not mean what a shell's do.
      throw new CaseFailure(
          what
              + " failed with "
              + (hint.matches(".*\\bmpi(run|exec)\\b.*")
                  ? "exit code " + outcome.status()
                  : Outcome.describe(outcome.status()))
              + ending);
    }
  }

  private static String withLine(String hint, Optional<FailedLine> failed) {
    return failed
        .filter(line -> !line.text().isEmpty())
        .map(
            line ->
                "%s It stopped at line %d%s: %s. If that may fail, put \"|| true\" after it."
                    .formatted(
                        sentence(hint),
                        line.number(),
                        line.inSetup() ? " of the setup" : "",
                        Words.printable(Words.shortened(line.text(), 120))))
        .orElse(hint);
  }

  private static String sentence(String hint) {
    return hint.matches(".*[.?!]") ? hint : hint + ".";
  }

  static CaseFailure abortedWithZero(Outcome outcome, String what) throws IOException {
    return new CaseFailure(what + " was ended by MPI_Abort with code 0" + of(outcome));
  }

  /** The end of a message; empty if the step printed nothing. */
  static String of(Outcome outcome) throws IOException {
    return of(CaseLog.end(outcome.stderr()), CaseLog.end(outcome.stdout()));
  }

  static String of(String stderr, String stdout) {
    String told = LAUNCHER_CHATTER.matcher(stderr).replaceAll("");
    List<String> own = sentences(ABORT_NOTICE.matcher(told).replaceAll(""));
    List<String> errors = own.isEmpty() ? sentences(told) : own;
    List<String> output =
        sentences(
            EXPLAINED_ABORT.matcher(stderr).find()
                ? BAD_TERMINATION.matcher(stdout).replaceAll("")
                : stdout);
    List<String> lines = errors.isEmpty() ? output : errors;
    return first(CAUSE, Stream.concat(errors.stream(), output.stream()))
        .or(() -> first(TROUBLE, lines.stream()))
        .or(() -> lines.stream().reduce((earlier, later) -> later))
        .map(line -> ": " + Words.printable(Words.shortened(line, 240)) + advice(line))
        .orElse("");
  }

  private static Optional<String> first(Pattern pattern, Stream<String> lines) {
    return lines.filter(pattern.asPredicate()).findFirst();
  }

  private static String advice(String line) {
    return ADVICE.entrySet().stream()
        .filter(entry -> line.contains(entry.getKey()))
        .map(entry -> (line.endsWith(".") ? " " : ". ") + entry.getValue())
        .findFirst()
        .orElse("");
  }

  /** Open MPI and CMake wrap their messages. */
  private static List<String> sentences(String text) {
    return text.replaceAll("(?m)^((?:mpirun|mpiexec|prterun)\\S* .*[^.\\n])\\n(?=\\w)", "$1 ")
        .replaceAll("(?m)^(CMake Error.*:)\\n +(.*:)\\n+ +", "$1 $2 ")
        .replaceAll("(?m)^(CMake Error.*:)\\n +", "$1 ")
        .lines()
        .map(String::strip)
        .filter(line -> line.matches(".*\\p{L}.*"))
        .toList();
  }
}
