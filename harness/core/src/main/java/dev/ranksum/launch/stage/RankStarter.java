package dev.ranksum.launch.stage;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.model.spec.Program;
import java.util.Collection;

/** Writes the shell command that starts a program's ranks. */
public interface RankStarter {
  /** Where all ranks run on the machine that starts them. */
  RankStarter ON_ONE_MACHINE =
      (launcher, mpi, program, exported) ->
          new Command(
              launcher.command(
                  mpi.placement(), mpi.launcher(), mpi.launcherArgs(), program, exported),
              false);

  /**
   * A shell command.
   *
   * @param outsideImage whether it enters the case's image by itself, once for each rank
   */
  record Command(String text, boolean outsideImage) {}

  /**
   * The command for one program.
   *
   * @param exported variables that every rank must see, also on other hosts
   */
  Command command(
      MpiLauncher launcher, Program.Mpi mpi, String program, Collection<String> exported);
}
