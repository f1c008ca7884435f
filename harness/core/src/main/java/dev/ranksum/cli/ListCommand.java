package dev.ranksum.cli;

import dev.ranksum.model.ExitCode;
import dev.ranksum.run.Gating;
import dev.ranksum.run.Plan;
import dev.ranksum.run.Timing;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Check the scenarios, and list their cases.",
    footer = {"  ranksum list", "  ranksum list --tag quick"})
final class ListCommand extends Subcommand {
  @Mixin Selection selection;

  @Override
  ExitCode run() {
    return new PlanPrinter(terminal())
        .print(
            Plan.of(selection.options(this, Gating.USUAL, Timing.USUAL, null, List.of())), false);
  }
}
