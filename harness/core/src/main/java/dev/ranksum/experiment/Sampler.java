package dev.ranksum.experiment;

import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.experiment.side.MachineLease;
import dev.ranksum.input.Source;
import dev.ranksum.launch.Machine;
import dev.ranksum.model.Defaults;
import dev.ranksum.profile.reduce.Sample;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** An experiment while it holds a machine. Closing gives the machine back. */
public record Sampler(Lab lab, MachineLease allocation, String baseId, CoreLease lease)
    implements Closeable {
  /** The case's tools, on the processors that it is launched on. */
  public Machine machine() {
    return allocation.own().machine();
  }

  /**
   * Starts a series of launches, in turns with the base if there is one. If the base then fails
   * with {@link BaseFailed}, the case can still be launched {@link #alone}.
   */
  public Repetitions inTurns() {
    return new Repetitions(this, allocation.other());
  }

  public Repetitions alone() {
    return new Repetitions(this, Optional.empty());
  }

  /** After a launch of the base has failed: whether it fails each time, and so is not flaky. */
  public boolean baseNeverPasses() throws IOException {
    return allocation
        .other()
        .orElseThrow()
        .leasing(lease)
        .neverPasses(Defaults.UNTIMED_REPETITIONS - 1);
  }

  /** Finds the lines of Python that the case runs, if its count of work has met a Python. */
  public void tracePython() throws IOException {
    allocation.own().leasing(lease).tracePython();
  }

  /** Launches the case once. A collector that cannot read the launch gives nothing. */
  public List<Optional<Sample>> readByEachCollector() throws IOException {
    return allocation.own().readByEachCollector();
  }

  /** The files of a simulated program's time-independent trace. */
  public List<Source> recordTrace() throws IOException {
    return allocation.own().recordTrace();
  }

  @Override
  public void close() throws IOException {
    lease.take(1);
    allocation.close();
  }
}
