package dev.ranksum.model.result;

/**
 * How a metric fared in the checks that need no baseline. No approval mends a miss.
 *
 * @param unsound whether it is an answer that does not repeat, or has no finite value
 */
public record Checked(Outcome acrossCases, Outcome limits, boolean unsound) {
  public static final Checked NOT = new Checked(Outcome.NONE, Outcome.NONE, false);

  public enum Outcome {
    NONE,
    MET,
    MISSED
  }

  public Checked acrossCases(Outcome outcome) {
    return new Checked(outcome, limits, unsound);
  }

  public Checked limits(Outcome outcome) {
    return new Checked(acrossCases, outcome, unsound);
  }

  public Checked asUnsound() {
    return new Checked(acrossCases, limits, true);
  }

  public boolean missed() {
    return unsound || acrossCases == Outcome.MISSED || limits == Outcome.MISSED;
  }
}
