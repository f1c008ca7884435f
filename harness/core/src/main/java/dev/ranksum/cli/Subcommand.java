package dev.ranksum.cli;

import dev.ranksum.cli.option.TableOptions;
import dev.ranksum.cli.terminal.Terminal;
import dev.ranksum.model.ExitCode;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** What every command has: the options before its name, and somewhere to print. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand Ranksum ranksum;
  @Spec CommandSpec spec;

  abstract ExitCode run() throws IOException;

  @Override
  public Integer call() throws IOException {
    return run().number();
  }

  Terminal terminal() {
    return new Terminal(
        spec.commandLine().getOut(), spec.commandLine().getErr(), ranksum.nextCommand().isMaven());
  }

  /** For a command that only looks at the cases. */
  Plan plan(TableOptions selection, List<Path> paths) {
    return Plan.of(
        new RunOptions(ranksum.project(), resolve(paths), selection.values(), List.of(), null));
  }

  List<Path> resolve(List<Path> typed) {
    return typed.stream().map(ranksum::resolve).toList();
  }
}
