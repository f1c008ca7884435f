package dev.ranksum.experiment.side;

import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.share.Pinning;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.sample.Load;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Sample;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Launches one side on the machine that it occupies. A launch that fails throws {@code
 * CaseFailure}.
 */
public final class Repeater {
  /** What one launch gave, and what else the machine did meanwhile. */
  public record Repetition(List<Sample> samples, Load load) {}

  private final Case wanted;
  private final Machine machine;
  private final Launches launches;
  private final Task.Launcher launcher;

  Repeater(Case wanted, Machine machine, Launches launches, Task.Launcher launcher) {
    this.wanted = wanted;
    this.machine = machine;
    this.launches = launches;
    this.launcher = launcher;
  }

  public Case wanted() {
    return wanted;
  }

  /** The side's own tools, on the processors that it is launched on. */
  public Machine machine() {
    return machine;
  }

  /** The same side, whose ranks are not pinned while it shares the machine. */
  public Repeater leasing(CoreLease lease) {
    return new Repeater(
        wanted,
        machine,
        launches,
        task ->
            launcher.launch(
                lease.isShared() ? task.withDefaults(Pinning.lifted(wanted, machine)) : task));
  }

  /** A launch that is not measured. */
  public void warmUp() throws IOException {
    launches.warmUp(launcher);
  }

  /** Launches the side, and reads its profiles. The number is for messages. */
  public Repetition measure(int number) throws IOException {
    return launches.measure(
        launcher, wanted.schedule().max() == 1 ? "the launch" : "repetition " + number);
  }

  /** Launches the side. A collector that cannot read the launch gives nothing. */
  public List<Optional<Sample>> readByEachCollector() throws IOException {
    return launches.readByEachCollector(launcher);
  }

  /** The wrappers that have a launch to themselves. */
  public List<Link> untimed(Wrapper.Use use) {
    return launches.untimed().stream().filter(link -> link.is(use)).toList();
  }

  /** What one of those gives in its first launch, or its second. */
  public List<Sample> launchUntimed(Link link, int number) throws IOException {
    return launches.launchUntimed(launcher, link, number);
  }

  /** The files of a simulated program's time-independent trace; none for any other program. */
  public List<Source> recordTrace() throws IOException {
    return launches.recordTrace(launcher);
  }
}
