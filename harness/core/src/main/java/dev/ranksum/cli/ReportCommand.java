package dev.ranksum.cli;

import dev.ranksum.cli.terminal.ResultPrinter;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.run.publish.Publisher;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Render stored results again.",
    footer = {"  ranksum report", "  ranksum report ci-artifact/results.json --output /tmp/report"})
final class ReportCommand extends Subcommand {
  @Parameters(
      paramLabel = "RESULTS",
      arity = "0..1",
      description = "A results.json, or its folder. Default: the last run's.")
  private @Nullable Path results;

  @Option(names = "--from", paramLabel = "RESULTS", description = "The same, as approve spells it.")
  private @Nullable Path from;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description =
          "The folder for the reports. Default: the report that the results are in, else reports/latest.")
  private @Nullable Path output;

  @Option(
      names = "--history",
      paramLabel = "DIR",
      description = "Add the results to this history, and draw each metric over its runs.")
  private @Nullable Path history;

  @Override
  ExitCode run() throws IOException {
    Project project = ranksum.project();
    Path named = results != null ? results : from;
    Path report =
        Publisher.render(
            project,
            named == null ? Publisher.lastReport(project) : ranksum.resolve(named),
            Destination.in(project, output, history),
            warning -> terminal().error("warning: " + warning));
    terminal().line("Report: " + ResultPrinter.shown(report.resolve("index.html")));
    return ExitCode.OK;
  }
}
