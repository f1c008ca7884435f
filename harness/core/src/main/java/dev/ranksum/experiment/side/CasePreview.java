package dev.ranksum.experiment.side;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Chains;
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
import java.util.stream.Stream;

/**
 * The commands of a case, written as a run writes them but without running anything. Words in
 * capitals stand for what only a run can know, and the flags for one kind of MPI are left out.
 */
public final class CasePreview {
  private static final Folders FOLDERS =
      new Folders("SOURCE_DIR", "WORK_DIR", build -> "BUILDS/" + build);
  private static final MpiLauncher ANY_MPI =
      new MpiLauncher("mpirun", MpiLauncher.Family.OTHER, "", 1);

  private final CaseSteps steps;

  public CasePreview(Case wanted) {
    steps = new CaseSteps(wanted, Instruments.ALL, FOLDERS);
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
    return measuring()
        .collect(
            toMap(
                chain -> chain.links().get(0).wrapper().title(),
                chain -> command(steps.with(chain))));
  }

  private Stream<Chains.Chain> measuring() {
    return steps.chains().untimed().stream()
        .filter(chain -> chain.links().get(0).is(Wrapper.Use.OWN_LAUNCH));
  }

  /**
   * What its job would ask for, with 2 sides where another revision is launched in turns with it.
   */
  public JobRequest jobRequest(int sides) {
    int recordings = steps.wanted().program() instanceof Program.Simulate ? 1 : 0;
    return new JobRequest(
        steps.wanted(),
        sides,
        recordings + (int) measuring().count() * Wrapper.Use.OWN_LAUNCH.mostLaunches());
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
