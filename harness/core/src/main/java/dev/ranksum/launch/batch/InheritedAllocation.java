package dev.ranksum.launch.batch;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import java.io.File;
import java.io.IOException;
import java.util.stream.Stream;

/** The allocation that Ranksum itself was started in. Nothing is submitted. */
final class InheritedAllocation implements Allocation {
  private final Spool spool;
  private final Process agent;

  InheritedAllocation(Case wanted, Scheduler.Inherited inherited, Spool spool) throws IOException {
    this.spool = spool;
    int needed = requireNonNullElse(JobRequest.nodesOf(wanted), 1);
    if (needed > inherited.nodes().orElse(needed)) {
      throw new CaseFailure(
          "it needs "
              + needed
              + " nodes, and the allocation that Ranksum runs in has "
              + inherited.nodes().getAsInt()
              + ". Ask for more, or run outside of it.");
    }
    agent =
        new ProcessBuilder(inherited.agentCommand())
            .directory(spool.folder().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(spool.folder().resolve(Scheduler.LOG).toFile())
            .start();
  }

  @Override
  public void check() throws IOException {
    if (!agent.isAlive()) {
      throw new CaseFailure(
          "the allocation that Ranksum runs in has ended, or cannot be used" + spool.complaint());
    }
  }

  /** An allocation that is taken away takes Ranksum with it. */
  @Override
  public void explainFailure() {}

  @Override
  public void release(boolean agentHasEnded) {
    if (!agentHasEnded) {
      Stream.concat(agent.descendants(), Stream.of(agent.toHandle()))
          .toList()
          .forEach(ProcessHandle::destroy);
    }
  }
}
