package dev.ranksum.cli;

import dev.ranksum.model.ExitCode;
import dev.ranksum.setup.Starter;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    description = "Start using Ranksum in a project. It overwrites nothing.",
    footer = {"  ranksum init", "  ranksum -C ~/my-code init"})
final class InitCommand extends Subcommand {
  @Override
  ExitCode run() throws IOException {
    Starter.write(ranksum.project()).forEach(terminal()::line);
    terminal()
        .line(
            "\nNext: "
                + ranksum.nextCommand().run(List.of(), List.of())
                + ", then "
                + ranksum.nextCommand().approve(List.of())
                + ", then commit baselines/.");
    return ExitCode.OK;
  }
}
