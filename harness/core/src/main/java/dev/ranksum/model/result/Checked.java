package dev.ranksum.model.result;

/** How a metric fared in the checks that need no baseline. No approval mends a miss. */
public record Checked(Outcome acrossCases, Outcome limits) {
  public static final Checked NOT = new Checked(Outcome.NONE, Outcome.NONE);

  public enum Outcome {
    NONE,
    MET,
    MISSED
  }

  public Checked acrossCases(Outcome outcome) {
    return new Checked(outcome, limits);
  }

  public Checked limits(Outcome outcome) {
    return new Checked(acrossCases, outcome);
  }

  public boolean missed() {
    return acrossCases == Outcome.MISSED || limits == Outcome.MISSED;
  }
}
