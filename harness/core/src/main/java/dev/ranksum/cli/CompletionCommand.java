package dev.ranksum.cli;

import dev.ranksum.model.ExitCode;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    aliases = "generate-completion",
    description = "Print a completion script for bash and zsh.",
    footer = "  source <(ranksum completion)")
final class CompletionCommand extends Subcommand {
  @Override
  ExitCode run() {
    terminal().raw().print(AutoComplete.bash("ranksum", Ranksum.commandLine(List.of())));
    return ExitCode.OK;
  }
}
