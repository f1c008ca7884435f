package dev.ranksum.launch.stage;

import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.model.sample.Load;
import java.io.Closeable;
import java.io.IOException;

/** The machine that launches run on, while a case holds it. Closing gives it back. */
public interface Nodes extends Closeable {
  /** A build host's tools on these nodes' processors. */
  Machine describe(Machine surveyed);

  /**
   * Launches a task of one of the folders that occupy the nodes, from that folder's fixed state.
   */
  Launch launch(ReadyFolder folder, Task task) throws IOException;

  /** The load while nothing of the case runs. The output of the last launch stays. */
  Load idleLoad() throws IOException;

  /** The time in nanoseconds, from any origin. */
  long clock();
}
