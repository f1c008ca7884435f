package dev.ranksum.launch.batch;

import java.io.IOException;

/** Nodes, granted or still awaited, on which an agent serves a {@link Spool}. */
sealed interface Allocation permits Job, InheritedAllocation {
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
  void explainFailure() throws IOException;

  /** Gives the nodes back. An agent that has not ended is ended by force, or kept from starting. */
  void release(boolean agentHasEnded) throws IOException;
}
