package dev.ranksum.model.result;

import dev.ranksum.text.Words;
import java.util.Comparator;

/** What became of a case or a metric, worst first. */
public enum Verdict {
  FAILED,
  MISSING,
  CHANGED,
  REGRESSED,
  INCONCLUSIVE,
  SKIPPED,
  IMPROVED,
  NEW,
  PASSED;

  /**
   * The order in which findings are told. A changed answer outranks any cost, and any other fault.
   */
  public static final Comparator<Verdict> AS_TOLD =
      Comparator.comparing((Verdict verdict) -> verdict != CHANGED)
          .thenComparing(Comparator.naturalOrder());

  public boolean isRed() {
    return this == FAILED || this == MISSING || this == REGRESSED || this == CHANGED;
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
