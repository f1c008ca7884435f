package dev.ranksum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.cli.terminal.NextCommand;
import dev.ranksum.model.Bug;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code ranksum} command. */
@Command(
    name = "ranksum",
    description =
        "Regression testing for parallel codes: did a change make it slower, chattier or wrong, and where?",
    mixinStandardHelpOptions = true,
    versionProvider = Ranksum.VersionLine.class,
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    abbreviateSynopsis = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:nothing got worse",
      "1:a regression or a changed result",
      "2:bad usage or input",
      "3:a case failed, nothing ran, a baseline has no case, or Ranksum broke",
      "4:something that --fail-on names"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  ranksum run                            run every scenario, judge it, write the reports",
      "  ranksum approve --reason 'new solver'  make those results the baseline",
      "  ranksum run --help                     each command has its own help"
    })
public final class Ranksum {

  @Option(
      names = "-C",
      paramLabel = "DIR",
      scope = CommandLine.ScopeType.INHERIT,
      description =
          "The project's root, which other paths start from. Default: the working directory.")
  private Path root = Path.of("");

  @Option(
      names = "--called-as",
      hidden = true,
      description = "How a suggested command spells this one; mvn for the Maven plugin.")
  private String calledAs = "ranksum";

  private Ranksum() {}

  public static void main(String[] arguments) {
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true);
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    System.exit(execute(List.of(arguments), out, err));
  }

  /** Runs one command, and returns its exit code. */
  public static int execute(List<String> arguments, PrintWriter out, PrintWriter err) {
    try {
      return commandLine()
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((error, unused) -> misuse(error, err))
          .setExecutionExceptionHandler((error, line, parsed) -> fault(error, err))
          .execute(arguments.toArray(String[]::new));
    } catch (OutOfMemoryError | StackOverflowError | LinkageError e) {
      return fault(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  Project project() {
    if (!Files.isDirectory(root)) {
      throw new InputException("-C " + root + ": no such folder.");
    }
    return new Project(root);
  }

  /**
   * Where a path on the command line leads: from the project's root, unless the file exists only in
   * the working directory.
   */
  Path resolve(Path typed) {
    Path inProject = root.resolve(typed);
    return Files.exists(inProject) || !Files.exists(typed) ? inProject : typed;
  }

  NextCommand nextCommand() {
    return new NextCommand(calledAs, root.toString());
  }

  static CommandLine commandLine() {
    return new CommandLine(new Ranksum())
        .addSubcommand("run", new RunCommand())
        .addSubcommand("approve", new ApproveCommand())
        .addSubcommand("bisect", new BisectCommand())
        .addSubcommand("resume", new ResumeCommand())
        .addSubcommand("init", new InitCommand())
        .addSubcommand("list", new ListCommand())
        .addSubcommand("show", new ShowCommand())
        .addSubcommand("compare", new CompareCommand())
        .addSubcommand("report", new ReportCommand())
        .addSubcommand("trace", new TraceCommand())
        .addSubcommand("doctor", new DoctorCommand())
        .addSubcommand("completion", new CompletionCommand());
  }

  private static int misuse(ParameterException error, PrintWriter err) {
    err.println("ranksum: " + Words.printable(String.valueOf(error.getMessage())));
    UnmatchedArgumentException.printSuggestions(error, err);
    err.println("See " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return ExitCode.BAD_INPUT.number();
  }

  private static int fault(Throwable error, PrintWriter err) {
    Throwable cause =
        error instanceof UncheckedIOException unchecked
            ? requireNonNull(unchecked.getCause())
            : error;
    boolean usersMistake =
        cause instanceof InputException
            || cause instanceof CaseFailure
            || cause instanceof InvalidPathException;
    String message =
        usersMistake
            ? String.valueOf(cause.getMessage())
            : cause instanceof IOException io
                ? "cannot use " + Words.cause(io)
                : Bug.describe(cause);
    err.println("ranksum: " + Words.printable(message));
    return (usersMistake || cause instanceof FileSystemException
            ? ExitCode.BAD_INPUT
            : ExitCode.FAILED)
        .number();
  }

  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"ranksum " + Version.NUMBER};
    }
  }
}
