package dev.ranksum.cli;

import dev.ranksum.cli.terminal.GitHubActions;
import dev.ranksum.cli.terminal.ResultPrinter;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.run.publish.Publisher;
import dev.ranksum.run.shard.Gathered;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Render stored results again, or join those of shards. For shards, it exits as their whole run would have.",
    footer = {
      "  ranksum report",
      "  ranksum report ci-artifact/results.json --output /tmp/report",
      "  ranksum report reports/shards/1 reports/shards/2"
    })
final class ReportCommand extends Subcommand {
  @Parameters(
      paramLabel = "RESULTS",
      description =
          "A results.json, or its folder; one for each shard, or the folder that those lie in. Default: the last run's.")
  private List<Path> results = List.of();

  @Option(names = "--from", paramLabel = "RESULTS", description = "The same, as approve spells it.")
  private List<Path> from = List.of();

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
    List<Path> named = resolve(Stream.concat(from.stream(), results.stream()).toList());
    Gathered gathered =
        Gathered.from(project, named.isEmpty() ? List.of(Publisher.lastReport(project)) : named);
    RunResult run = gathered.run();
    Path report =
        Publisher.render(
            project,
            run,
            gathered.folders(),
            Destination.in(project, output, history),
            warning -> terminal().error("warning: " + warning));
    if (run.sharding().isPresent()) {
      // No other command has seen the whole run, so this one gives its verdict.
      GitHubActions.tell(run, report, terminal());
      new ResultPrinter(terminal(), ranksum.nextCommand()).print(run, report, List.of());
      return run.exitCode();
    }
    terminal().line("Report: " + ResultPrinter.shown(report.resolve("index.html")));
    return ExitCode.OK;
  }
}
