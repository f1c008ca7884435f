package dev.ranksum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.cli.terminal.NextCommand;
import dev.ranksum.launch.Machine;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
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
      "4:a gate could not be judged, or something that --fail-on names"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  ranksum run                            run every scenario, judge it, write the reports",
      "  ranksum approve --reason 'new solver'  make those results the baseline",
      "  ranksum run --help                     each command has its own help"
    })
public final class Ranksum {
  private static final String ROOT = "-C";
  private static final String CALLED_AS = "--called-as";

  @Option(
      names = ROOT,
      paramLabel = "DIR",
      scope = CommandLine.ScopeType.INHERIT,
      description =
          "The project's root, which other paths start from. Default: the working directory.")
  private Path root = Path.of("");

  @Option(
      names = CALLED_AS,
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
      // Maven asks for the completions, also where it builds the jar for another machine.
      if (!arguments.equals(List.of("completion"))) {
        Machine.requireLinux(System.getProperty("os.name"));
      }
      return commandLine(arguments)
          .setOut(out)
          .setErr(err)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setParameterExceptionHandler((error, unused) -> misuse(error, err))
          .setExecutionExceptionHandler((error, line, parsed) -> fault(error, err))
          .execute(arguments.toArray(String[]::new));
    } catch (InputException | OutOfMemoryError | StackOverflowError | LinkageError e) {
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

  /** Reading a command's options takes picocli a while, so only the one that is called is added. */
  static CommandLine commandLine(List<String> arguments) {
    int name = 0;
    while (name < arguments.size() && List.of(ROOT, CALLED_AS).contains(arguments.get(name))) {
      name += 2;
    }
    Map<String, Supplier<Subcommand>> commands = commands();
    if (name < arguments.size() && commands.containsKey(arguments.get(name))) {
      commands.keySet().retainAll(Set.of(arguments.get(name)));
    }
    CommandLine line = new CommandLine(new Ranksum());
    commands.forEach((word, command) -> line.addSubcommand(word, command.get()));
    return line;
  }

  private static Map<String, Supplier<Subcommand>> commands() {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("run", RunCommand::new);
    commands.put("approve", ApproveCommand::new);
    commands.put("bisect", BisectCommand::new);
    commands.put("resume", ResumeCommand::new);
    commands.put("init", InitCommand::new);
    commands.put("list", ListCommand::new);
    commands.put("show", ShowCommand::new);
    commands.put("compare", CompareCommand::new);
    commands.put("report", ReportCommand::new);
    commands.put("trace", TraceCommand::new);
    commands.put("doctor", DoctorCommand::new);
    commands.put("completion", CompletionCommand::new);
    return commands;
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
