package dev.ranksum.experiment;

import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.sample.Load;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/**
 * Decides which launches of one case were disturbed by other work, and whether the machine stayed
 * busy.
 */
final class Interference {
  private static final double DISTURBING_SHARE = 0.15;

  /** The kernel counts in ticks of 10 ms, so less than this is rounding. */
  private static final double SHORTEST_DISTURBANCE = 0.04;

  private static final int MOST_RETRIES_IN_A_ROW = 2;

  /** The machine is busy if more than this share of the launches that were kept were disturbed. */
  private static final double BUSY_SHARE = 0.25;

  /** Gives the load while nothing of the case runs. */
  private final IOSupplier<Load> probe;

  private final List<Integer> disturbed = new ArrayList<>();
  private Load kept = Load.UNKNOWN;
  private int repetitions;
  private int retriesLeft;
  private int retriesInARow;
  private boolean probed;
  private boolean loadIsOwn;

  Interference(IOSupplier<Load> probe, int retries) {
    this.probe = probe;
    retriesLeft = retries;
  }

  /** Whether to keep a repetition. If not, it is launched again. */
  boolean accept(Load load, boolean mayRetry) throws IOException {
    if (isDisturbed(load) && mayRetry && retriesLeft > 0 && retriesInARow < MOST_RETRIES_IN_A_ROW) {
      retriesLeft--;
      retriesInARow++;
      return false;
    }
    if (isDisturbed(load) && mayRetry) {
      askWhoseLoad();
    }
    retriesInARow = 0;
    if (isDisturbed(load)) {
      disturbed.add(repetitions);
    }
    repetitions++;
    kept = kept.plus(load);
    return true;
  }

  /** The positions of the disturbed launches that had to be kept. */
  List<Integer> disturbed() {
    return List.copyOf(disturbed);
  }

  /**
   * Why the machine cannot be trusted; empty if it can. Launches that are too short to judge alone
   * are judged together.
   */
  Optional<Disturbance> busy() throws IOException {
    if (isDisturbed(kept) && !probed) {
      askWhoseLoad();
    }
    if (!isDisturbed(kept) && disturbed.size() <= BUSY_SHARE * repetitions) {
      return Optional.empty();
    }
    double foreign = loadIsOwn ? 0 : kept.foreign();
    double throttled = loadIsOwn ? 0 : kept.throttled();
    return Stream.of(
            new Disturbance(Disturbance.Cause.OTHER_PROCESSES, foreign),
            new Disturbance(Disturbance.Cause.STEAL, kept.steal()),
            new Disturbance(Disturbance.Cause.QUOTA, throttled))
        .max(Comparator.comparingDouble(Disturbance::share));
  }

  /**
   * Load that comes with every launch and goes with it is the program's own, in processes that are
   * not its children: a daemon, or a container that a script starts.
   */
  private void askWhoseLoad() throws IOException {
    if (!probed) {
      probed = true;
      loadIsOwn = probe.get().foreign() < DISTURBING_SHARE;
    }
  }

  private boolean isDisturbed(Load load) {
    double share =
        loadIsOwn
            ? load.steal()
            : Math.max(load.steal(), Math.max(load.foreign(), load.throttled()));
    return share > DISTURBING_SHARE && share * load.seconds() > SHORTEST_DISTURBANCE;
  }
}
