package dev.ranksum.experiment.side;

import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import java.util.Objects;

/**
 * The commands of a case, written as a run writes them but without running anything. Words in
 * capitals stand for what only a run can know, and the flags for one kind of MPI are left out.
 */
public final class CasePreview {
  private static final Folders FOLDERS = new Folders("SOURCE_DIR", build -> "BUILDS/" + build);
  private static final MpiLauncher ANY_MPI =
      new MpiLauncher("mpirun", MpiLauncher.Family.OTHER, "");

  private final CaseSteps steps;

  public CasePreview(Case wanted) {
    steps = new CaseSteps(wanted, Instruments.of(wanted), FOLDERS);
  }

  public String render(LateText text) {
    return steps.render(text);
  }

  /** The command of one repetition. */
  public String launch() {
    return steps
        .timed()
        .command(Runtimes.plannedRankStarter(steps.wanted()), ANY_MPI, this::simulated)
        .text();
  }

  private String simulated(String text) {
    Program program = steps.wanted().program();
    if (program instanceof Program.Replay replay) {
      return Simulation.command(replay, Objects.toString(replay.ranks(), "RANKS"), text);
    }
    return program instanceof Program.Simulate simulate
        ? Simulation.command(simulate, Integer.toString(simulate.ranks()), text)
        : text;
  }
}
