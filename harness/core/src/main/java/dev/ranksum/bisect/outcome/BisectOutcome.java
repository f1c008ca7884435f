package dev.ranksum.bisect.outcome;

import dev.ranksum.model.ExitCode;
import java.util.Locale;

/**
 * How a bisection ends. Of several searches, the outcome that comes first in this list is reported.
 */
public enum BisectOutcome {
  FOUND(ExitCode.OK),
  /** The loss is proven, and no single commit is. */
  RANGE(ExitCode.REGRESSED),
  UNCOMMITTED(ExitCode.REGRESSED),
  /** An end cannot be measured, or the noise is too great. */
  UNDECIDED(ExitCode.FAILED),
  /** The bad end is not bad, which is a mistake in what was asked. */
  NO_DIFFERENCE(ExitCode.BAD_INPUT);

  private final ExitCode exitCode;

  BisectOutcome(ExitCode exitCode) {
    this.exitCode = exitCode;
  }

  public ExitCode exitCode() {
    return exitCode;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
