package dev.ranksum.launch;

import dev.ranksum.model.CaseFailure;

/** How a case ends when its run is cancelled. */
public final class Cancellation {
  private Cancellation() {}

  public static CaseFailure failure() {
    return new CaseFailure("the run was interrupted");
  }
}
