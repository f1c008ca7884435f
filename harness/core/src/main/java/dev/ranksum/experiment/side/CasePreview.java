package dev.ranksum.experiment.side;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import java.util.Map;
import java.util.Objects;

/**
 * The commands of a case, written as a run writes them but without running anything. Words in
 * capitals stand for what only a run can know, and the flags for one kind of MPI are left out.
 */
public final class CasePreview {
  private static final Folders FOLDERS = new Folders("SOURCE_DIR", build -> "BUILDS/" + build);
  private static final MpiLauncher ANY_MPI =
      new MpiLauncher("mpirun", MpiLauncher.Family.OTHER, "", 1);

  private final CaseSteps steps;

  public CasePreview(Case wanted) {
    steps = new CaseSteps(wanted, Instruments.of(wanted), FOLDERS);
  }

  public String render(LateText text) {
    return steps.render(text);
  }

  /** The command of one repetition. */
  public String launch() {
    return command(steps);
  }

  /** The commands of the launches that an instrument has to itself in every run, by its title. */
  public Map<String, String> ownLaunches() {
    return steps.instruments().stream()
        .filter(instrument -> instrument.use() == Instrument.Use.OWN_LAUNCH)
        .collect(toMap(Instrument::title, instrument -> command(steps.withOnly(instrument))));
  }

  /**
   * What its job would ask for, with 2 sides where another revision is launched in turns with it.
   */
  public JobRequest jobRequest(int sides) {
    int recordings = steps.wanted().program() instanceof Program.Simulate ? 1 : 0;
    return new JobRequest(
        steps.wanted(),
        sides,
        recordings
            + steps.instruments().stream()
                .map(Instrument::use)
                .filter(use -> !use.isDispensable())
                .mapToInt(Instrument.Use::mostLaunches)
                .sum());
  }

  private String command(CaseSteps of) {
    return of.command(
            Runtimes.plannedRankStarter(steps.wanted()), ANY_MPI, this::simulated, text -> text)
        .text();
  }

  private String simulated(String text) {
    Program program = steps.wanted().program();
    if (program instanceof Program.Replay replay) {
      return Simulation.command(
          steps.wanted(), replay, Objects.toString(replay.ranks(), "RANKS"), text);
    }
    return program instanceof Program.Simulate simulate
        ? Simulation.command(steps.wanted(), simulate, Integer.toString(simulate.ranks()), text)
        : text;
  }
}
