package dev.ranksum.experiment;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.sample.Sampled;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** Says when a case has been repeated often enough. */
public interface StoppingRule {
  /** Launches that can go on. */
  interface Series {
    /** Repeats up to a count, or as far as the budget allows. */
    Sampled upTo(int count) throws IOException;

    /** Why the machine cannot be trusted; empty if it can. */
    Optional<Disturbance> busy() throws IOException;

    boolean isOverBudget();
  }

  /** The kinds of metric that count. */
  Set<Kind> kinds();

  /** Whether a timing is among what counts. Otherwise a few repetitions do. */
  boolean gatesTimings(Sampled soFar);

  /** Whether all that was measured is as approved, or as on the base. */
  boolean isUnchanged(Sampled soFar);

  /** Repeats until the timings are clear, or no repetition may follow. */
  void repeat(Series series) throws IOException;
}
