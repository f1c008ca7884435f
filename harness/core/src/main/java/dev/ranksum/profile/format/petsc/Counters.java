package dev.ranksum.profile.format.petsc;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;

/** What PETSc counts beside calls and bytes. */
final class Counters {
  static final Measure FLOPS = Measure.count("flops", "flop");
  static final Measure MESSAGES = Measure.count("messages", "count");
  static final Measure REDUCTIONS = Measure.count("reductions", "count");

  /** Fewer messages are larger ones, so a rise need not be a regression. */
  static final Measure MESSAGE_SIZE = Measure.count("message_size", "B").gated(Gate.WHEN_NAMED);

  private Counters() {}
}
