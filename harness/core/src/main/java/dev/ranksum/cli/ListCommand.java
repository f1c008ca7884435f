package dev.ranksum.cli;

import dev.ranksum.cli.option.TableOptions;
import dev.ranksum.cli.terminal.PlanPrinter;
import dev.ranksum.model.ExitCode;
import dev.ranksum.run.StandaloneListing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "Check the scenarios, and list their cases.",
    footer = {"  ranksum list", "  ranksum list --tag quick", "  ranksum list --shard 2/4"})
final class ListCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", description = TableOptions.PATHS)
  private List<Path> paths = List.of();

  @Mixin TableOptions.Listing selection;

  @Override
  ExitCode run() throws IOException {
    return new PlanPrinter(terminal()).print(StandaloneListing.of(plan(selection, paths)), false);
  }
}
