package dev.ranksum.bisect;

import dev.ranksum.bisect.outcome.Visit;
import dev.ranksum.experiment.ExperimentListener;

/** Hears how a bisection gets on. */
public interface BisectListener extends ExperimentListener {
  /** A search, or a part of one, begins. */
  void begins(String what);

  void narrowed(int suspects);

  void visited(Visit visit);

  /** What was measured is kept, and the process is about to end. */
  void interrupted();
}
