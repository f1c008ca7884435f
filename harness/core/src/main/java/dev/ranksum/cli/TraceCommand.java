package dev.ranksum.cli;

import dev.ranksum.cli.option.FormatOptions;
import dev.ranksum.cli.option.TableOptions;
import dev.ranksum.cli.terminal.ResultPrinter;
import dev.ranksum.cli.terminal.Terminal;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.Traces;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import dev.ranksum.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Check, upgrade and record SimGrid traces.",
    footer = {
      "  ranksum trace check traces/",
      "  ranksum trace upgrade old-index.txt --output upgraded",
      "  ranksum trace record 'heat-simulated[ranks=16]' --output scenarios/replay/trace"
    })
final class TraceCommand extends Subcommand {
  @Override
  ExitCode run() {
    throw new InputException(
        "trace needs one of check, upgrade and record. See ranksum trace --help");
  }

  /** The files of one trace. */
  static final class TraceFiles {
    @Parameters(
        paramLabel = "PATH",
        arity = "1..*",
        description = "Traces, index files, folders, or SWIFT's logs of one step.")
    List<Path> paths = List.of();

    @Option(
        names = "--ranks",
        paramLabel = "N",
        description = "The number of ranks. Default: that of the trace.")
    int ranks;

    @Option(
        names = "--tick-rate",
        paramLabel = "FREQUENCY",
        description = "For SWIFT's logs, such as 2.6GHz.")
    @Nullable String tickRate;

    OptionalDouble tickRate() {
      return FormatOptions.of(tickRate == null ? Map.of() : Map.of("tick_rate", tickRate))
          .frequency("tick_rate");
    }
  }

  @Command(description = "Find what would make a replay abort or hang.")
  int check(@Mixin TraceFiles files) throws IOException {
    return print(Traces.check(resolve(files.paths), files.ranks, files.tickRate(), null), null)
        .number();
  }

  @Command(description = "Write a trace in today's dialect. The originals stay.")
  int upgrade(
      @Mixin TraceFiles files,
      @Option(
              names = {"-o", "--output"},
              paramLabel = "DIR",
              description = "A new folder. Default: the first PATH with .upgraded after it.")
          @Nullable Path output)
      throws IOException {
    List<Path> paths = resolve(files.paths);
    Path folder =
        output == null
            ? Path.of(paths.get(0).toAbsolutePath().normalize() + ".upgraded")
            : ranksum.project().root().resolve(output);
    return print(Traces.check(paths, files.ranks, files.tickRate(), folder), folder).number();
  }

  @Command(description = "Run a simulated case, and keep its trace.")
  int record(
      @Parameters(paramLabel = "CASE", description = "The id of one case, or a glob.") String id,
      @Option(
              names = {"-o", "--output"},
              paramLabel = "DIR",
              description = "A new folder. Default: traces/CASE.")
          @Nullable Path output,
      @Mixin TableOptions.Selection selection)
      throws IOException {
    Plan plan = plan(selection, List.of());
    plan.problems().forEach(problem -> terminal().error(problem.message()));
    List<Case> cases =
        plan.selected().stream()
            .filter(wanted -> CaseId.isSelected(wanted.id().toString(), List.of(new Glob(id))))
            .toList();
    if (cases.size() != 1) {
      throw new InputException(
          Words.quoted(id)
              + " matches "
              + Words.count(cases.size(), "case")
              + ", and must match one. "
              + Suggestion.among(
                  id,
                  (cases.isEmpty() ? plan.selected() : cases)
                      .stream().map(wanted -> wanted.id().toString()).toList()));
    }
    Path folder =
        ranksum
            .project()
            .root()
            .resolve(
                output == null
                    ? Path.of("traces", FileName.of(cases.get(0).id().toString()))
                    : output);
    return print(Traces.record(ranksum.project(), cases.get(0), folder, terminal()::line), folder)
        .number();
  }

  private ExitCode print(Traces.Checked checked, @Nullable Path written) {
    Terminal terminal = terminal();
    List<String> faults = checked.check().faults();
    checked.trace().notes().forEach(note -> terminal.error("note: " + note));
    faults.forEach(terminal::error);
    terminal.line(
        Words.count(checked.check().actions(), "action")
            + " on "
            + Words.count(checked.trace().ranks(), "rank")
            + ": "
            + (faults.isEmpty()
                ? "ready to replay."
                : Words.count(faults.size(), "fault") + " to mend before a replay."));
    if (written != null) {
      terminal.line(
          "Wrote "
              + ResultPrinter.shown(written.resolve(TraceWriter.INDEX))
              + " and the files that it lists.");
    }
    return faults.isEmpty() ? ExitCode.OK : ExitCode.BAD_INPUT;
  }
}
