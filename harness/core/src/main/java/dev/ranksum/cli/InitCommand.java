package dev.ranksum.cli;

import dev.ranksum.model.ExitCode;
import dev.ranksum.setup.Starter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    description = {
      "Start using Ranksum in a project. It overwrites nothing.",
      "It builds a scratch copy of the project, and gates all its CTest or pytest tests, or else one program."
    },
    footer = {"  ranksum init", "  ranksum -C ~/my-code init --try-for 1800"})
final class InitCommand extends Subcommand {
  @Option(
      names = "--try-for",
      paramLabel = "SECONDS",
      description = "The time for building and running. With 0, nothing is run. Default: 300.")
  int seconds = 300;

  @Override
  ExitCode run() throws IOException {
    if (seconds < 0) {
      throw new ParameterException(spec.commandLine(), "--try-for takes 0 or more seconds.");
    }
    boolean ready = Starter.write(ranksum.project(), Duration.ofSeconds(seconds), terminal()::line);
    terminal()
        .line(
            (ready ? "\nNext: " : "\nAfter that: ")
                + ranksum.nextCommand().run(List.of())
                + ", then "
                + ranksum.nextCommand().approve(List.of())
                + ", then commit baselines/.");
    return ExitCode.OK;
  }
}
