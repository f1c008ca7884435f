package dev.ranksum.launch.batch;

import java.io.IOException;

/** Nodes on which an agent serves a {@link Spool}. */
public interface Allocation {
  /** Gets the agent started, unless an earlier process of this run has. */
  void start() throws IOException;

  /**
   * Called again and again while a result is awaited.
   *
   * @throws CaseFailure once none can come
   */
  void check() throws IOException;

  /**
   * Called after a launch has failed.
   *
   * @throws CaseFailure if that was because the nodes were taken away
   */
  default void explainFailure() throws IOException {}

  /** Ends the agent by force, or keeps it from starting. */
  void kill() throws IOException;

  /** Called last, however it has ended. */
  default void release() {}
}
