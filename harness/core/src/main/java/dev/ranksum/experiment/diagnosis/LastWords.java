package dev.ranksum.experiment.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.launch.Outcome;
import dev.ranksum.profile.code.Place;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the line of a failed step's output that most likely tells why. */
public final class LastWords {
  /** Many ranks may each print a backtrace after the cause. */
  private static final int MOST_BYTES = 1 << 20;

  private static final int LONGEST_LINE = 2000;
  private static final int MOST_QUOTED = 240;

  /** What keeps a program from being built or started, and the verdicts of tools. */
  private static final Pattern OF_A_TOOL =
      Pattern.compile(
          "are already filled|was unable to (launch|find)|execvp error|ranksum \\w+ error|/CRITICAL]|/ERROR]|undefined reference|^Unable to find executable");

  private static final Pattern TROUBLE =
      Pattern.compile("(?i)error|fault|signal|abort|not found|no such");

  /** An error message, and not a measure of the error. */
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?i)^(\\[[^]]*] ?|\\W+|(rank|proc\\w*) \\d+\\W+)*(fatal|error(?! *(norm|[:=]? *[-+.\\d]+([eE][-+]?\\d+)?$|=))|abort)");

  private static final Pattern ABORT =
      Pattern.compile("MPI_ABORT was invoked|application called MPI_Abort");
  private static final Pattern CAUGHT =
      Pattern.compile("Signal: \\w.* \\(\\d+\\)|Caught signal \\d+|Program received signal");

  private static final Pattern OF_A_SHELL =
      Pattern.compile(
          "^\\S*sh: line \\d+: +\\d+ [A-Z]|^(Segmentation fault|Aborted|Bus error|Floating point exception|Illegal instruction|Killed)( \\(core dumped\\))?$");

  /** Open MPI's, from 1 on. */
  private static final List<String> ERROR_CLASSES =
      List.of(
          "BUFFER COUNT TYPE TAG COMM RANK REQUEST ROOT GROUP OP TOPOLOGY DIMS ARG UNKNOWN TRUNCATE OTHER INTERN"
              .split(" ", -1));

  /** How a launcher, a shell or a runtime says that a rank has ended, the most telling first. */
  private static final List<Pattern> NOTICES =
      List.of(
          Pattern.compile("exited on signal|exiting improperly"),
          ABORT,
          Pattern.compile("EXIT STRING|^srun: error: .*task"),
          CAUGHT,
          OF_A_SHELL);

  private static final Pattern SIGNAL =
      Pattern.compile(
          "(exited on signal|\\(signal|Caught signal( number)?) (4|6|7|8|11)\\b|Program received signal|ERROR: \\w+Sanitizer"
              + "|^srun: error: .*(Segmentation fault|Aborted|Bus error|Floating point|Illegal instr)");

  /** A process that is ended from outside may say so. */
  private static final Pattern OF_BEING_ENDED =
      Pattern.compile("SIGTERM|signal (number )?15\\b|Terminate|CANCELLED");

  /** The lines of launchers, of shells and of backtraces. */
  private static final Pattern BOILERPLATE =
      Pattern.compile(
          "^\\[[^] ]+:\\d+(:\\d+:\\d+)?] (.*(ORTE_ERROR_LOG|PMIX ERROR|help message|help_aggregate|Delaying for \\d+ seconds)"
              + "|\\*\\*\\* (Process received|End of error)|Signal|Failing at|Associated errno|\\[ ?\\d+] |Caught signal)"
              + "|^\\[\\S+]\\[\\[\\d+,\\d+],\\d+]\\[|^\\[(proxy|mpiexec)\\S*@|^(srun|slurmstepd\\S*): |^\\d+ +/\\S+ ?.*\\[0x\\p{XDigit}+]$"
              + "|^={4} backtrace|^#\\d+ +0x|^at \\S+:\\d+$|^(Error termination. )?Backtrace|^Program received signal|^Could not print backtrace"
              + "|application called MPI_Abort|^(mpirun|mpiexec|prterun)\\S*: (Forwarding|abort is)|^Abort is in progress"
              + "|^= +[A-Z]{3}|^YOUR APPLICATION TERM|^This typically refers|^Please see the FAQ|^timeout: the monitored");

  /** How the paragraphs begin that Open MPI puts between dashes once a rank has ended. */
  private static final Pattern EPILOGUE =
      Pattern.compile(
          "^(MPI_ABORT was invoked|Primary job|(mpirun|mpiexec|prterun|orterun)\\S* (noticed|detected|has exited))");

  private static final Pattern SOURCE_LINE =
      Pattern.compile("(?<![^\\s(])([^\\s:()]+\\.\\w{1,4}):(\\d{1,9})\\b");

  /**
   * One line.
   *
   * @param isNotice whether it only says that a rank has ended
   */
  public record Quote(String line, boolean isNotice) {
    /** Without the folders of a source file, which are those of a scratch copy. */
    public String text() {
      return Words.printable(
          Words.shortened(
              SOURCE_LINE
                  .matcher(line)
                  .replaceAll(
                      found ->
                          Matcher.quoteReplacement(
                              found.group().contains("/reports/")
                                  ? Frame.nameOf(found.group())
                                  : found.group())),
              MOST_QUOTED));
    }

    /** The first line of a source file that it names. */
    public Optional<Place> place() {
      return SOURCE_LINE
          .matcher(line)
          .results()
          .findFirst()
          .map(
              found ->
                  Place.inScript(
                      Words.printable(found.group(1)), Integer.parseInt(found.group(2)), ""));
    }
  }

  private final List<String> errors;
  private final List<String> output;

  private final int status;

  LastWords(String stderr, String stdout, int status) {
    this.status = status;
    errors = sentences(stderr);
    output = sentences(stdout);
  }

  /** What the ranks had not written yet counts as the end of the standard output. */
  public static LastWords of(Outcome outcome, Diagnosis ranks) throws IOException {
    StringBuilder stdout = new StringBuilder(end(outcome.stdout()));
    for (var rest : ranks.unwritten()) {
      stdout.append('\n').append(end(rest.getValue()));
    }
    return new LastWords(end(outcome.stderr()), stdout.toString(), outcome.status());
  }

  private static String end(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - MOST_BYTES));
      return new String(in.readNBytes(MOST_BYTES), UTF_8);
    }
  }

  /** Of a step that has ended by itself. Empty if it printed nothing. */
  public Optional<Quote> cause() {
    List<String> own = own(errors);
    Optional<String> notice =
        NOTICES.stream()
            .flatMap(pattern -> all().filter(pattern.asPredicate()))
            .findFirst()
            .or(this::lostMessage);
    // What a program last said has nothing to do with a fault of memory, or with being killed.
    boolean isSudden =
        notice.filter(line -> !line.matches("(?i).*(abort|improperly).*")).isPresent();
    List<String> lines = own.isEmpty() && notice.isEmpty() ? own(output) : own;
    return all()
        .filter(OF_A_TOOL.asPredicate())
        .findFirst()
        .or(this::report)
        .or(() -> lines.stream().filter(TROUBLE.asPredicate()).findFirst())
        .or(
            () ->
                last(own(output).stream().filter(COMPLAINT.asPredicate()))
                    .filter(unused -> lines.isEmpty()))
        .or(() -> last(lines.stream()).filter(unused -> !isSudden))
        .map(line -> new Quote(line, false))
        .or(() -> notice.map(line -> new Quote(line, true)));
  }

  /** Of a step that hung, whose last line means nothing. Only a clear sign of trouble counts. */
  public Optional<Quote> trouble() {
    Predicate<String> isItsOwn = OF_BEING_ENDED.asPredicate().negate();
    return report()
        .filter(isItsOwn)
        .or(
            () ->
                Stream.concat(own(errors).stream(), own(output).stream())
                    .filter(isItsOwn.and(COMPLAINT.asPredicate().or(OF_A_TOOL.asPredicate())))
                    .findFirst())
        .or(() -> all().filter(isItsOwn.and(CAUGHT.asPredicate())).findFirst())
        .map(line -> new Quote(line, false));
  }

  /** Whether a process is said to have brought a signal on itself, and not through MPI_Abort. */
  public boolean showsACrash() {
    return all().anyMatch(SIGNAL.asPredicate()) && !showsAnAbort();
  }

  /** Whether MPI has ended the job, which MPICH may do with a signal. */
  public boolean showsAnAbort() {
    return all().anyMatch(ABORT.asPredicate().or(line -> line.startsWith("Abort(")));
  }

  /** Open MPI 4 sometimes garbles what a rank sends to the launcher as it ends the job. */
  private Optional<String> lostMessage() {
    return errors.stream().noneMatch(line -> line.matches(".*ORTE_ERROR_LOG.*show_help.*"))
        ? Optional.empty()
        : Optional.of(
            "Open MPI lost the message of a rank that called MPI_Abort or met "
                + (status >= 1 && status <= ERROR_CLASSES.size()
                    ? "MPI_ERR_" + ERROR_CLASSES.get(status - 1)
                    : "a fatal error"));
  }

  private Optional<String> report() {
    return RuntimeReports.among(errors).or(() -> RuntimeReports.among(output));
  }

  private Stream<String> all() {
    return Stream.concat(errors.stream(), output.stream());
  }

  private static Optional<String> last(Stream<String> lines) {
    return lines.reduce((earlier, later) -> later);
  }

  /** The program's own lines. */
  private static List<String> own(List<String> lines) {
    List<String> own = new ArrayList<>();
    boolean inEpilogue = false;
    for (String line : lines) {
      inEpilogue = !line.startsWith("-----") && (inEpilogue || EPILOGUE.matcher(line).find());
      if (!inEpilogue
          && line.chars().anyMatch(Character::isLetter)
          && !OF_A_SHELL.matcher(line).find()
          && !BOILERPLATE.matcher(line).find()) {
        own.add(line);
      }
    }
    return own;
  }

  /** Open MPI and CMake wrap their messages. Open MPI 5 ends its notices with a NUL. */
  private static List<String> sentences(String text) {
    return Words.withoutColours(text)
        .replace("\0", "")
        .replaceAll("(?m)^((?:mpirun|mpiexec|prterun)\\S* .*[^.\\n])\\n(?=\\w)", "$1 ")
        .replaceAll("(?m)^(CMake Error.*:)\\n +(.*:)\\n+ +", "$1 $2 ")
        .replaceAll("(?m)^(CMake Error.*:)\\n +", "$1 ")
        .lines()
        .map(line -> Words.shortened(line.strip(), LONGEST_LINE))
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
