package dev.ranksum.cli;

import dev.ranksum.model.ExitCode;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    aliases = "generate-completion",
    description = "Print a completion script for bash and zsh.",
    footer = "  source <(ranksum completion)")
final class CompletionCommand extends Subcommand {
  @Override
  ExitCode run() {
    terminal().raw().print(AutoComplete.bash("ranksum", spec.root().commandLine()));
    return ExitCode.OK;
  }
}
