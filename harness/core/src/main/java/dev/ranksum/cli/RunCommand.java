package dev.ranksum.cli;

import dev.ranksum.cli.option.TableOptions;
import dev.ranksum.cli.terminal.PlanPrinter;
import dev.ranksum.cli.terminal.Progress;
import dev.ranksum.model.ExitCode;
import dev.ranksum.run.StandaloneListing;
import dev.ranksum.run.detach.Journal;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run scenarios, judge them against their baselines, and write the reports.",
    footer = {
      "  ranksum run",
      "  ranksum run scenarios/heat --runtime container",
      "  ranksum run --filter 'heat[*ranks=4]' --gate exact,result",
      "  ranksum run --exclude 'heat[cells=4096,*]' --fail-fast",
      "  ranksum run --failed",
      "  ranksum run --against origin/main --fail-on skipped",
      "  ranksum run --shard 2/4 --output reports/shards/2",
      "  ranksum run --testbed cluster --detach"
    })
final class RunCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", description = TableOptions.PATHS)
  private List<Path> paths = List.of();

  @Mixin TableOptions.All options;

  @Option(
      names = Journal.WORKER_OPTION,
      hidden = true,
      description = "Carry out this detached run.")
  private @Nullable String detachedAs;

  @Override
  ExitCode run() throws IOException {
    OptionValues values = options.values();
    RunOptions request =
        new RunOptions(
            ranksum.project(),
            resolve(paths),
            values,
            spec.root().commandLine().getParseResult().originalArgs(),
            detachedAs);
    if (request.nothingToRun().isPresent()) {
      terminal().line(request.nothingToRun().get());
      return ExitCode.OK;
    }
    if (values.isOn(OptionTable.DRY_RUN)) {
      return new PlanPrinter(terminal()).print(StandaloneListing.of(Plan.of(request)), true);
    }
    if (values.isOn(OptionTable.DETACH) && detachedAs == null) {
      return detach(request);
    }
    return EngineLauncher.launch(request, new Progress(terminal(), ranksum.nextCommand()));
  }

  private ExitCode detach(RunOptions wanted) throws IOException {
    Plan plan = Plan.of(wanted);
    if (!plan.problems().isEmpty() || plan.chosen().isEmpty()) {
      terminal().error("Nothing was started.");
      return new PlanPrinter(terminal()).printFaults(plan, ExitCode.FAILED);
    }
    Journal journal = Journal.create(wanted);
    journal.keepRunning(Ranksum.class);
    terminal()
        .line(
            "Run "
                + journal.id()
                + " goes on in the background, with "
                + Words.count(plan.selected().size(), "case")
                + ". Nothing is judged yet.");
    terminal().line("For its verdict: " + ranksum.nextCommand().resume());
    return ExitCode.OK;
  }
}
