package dev.ranksum.model;

/** A program that was built and launched has not passed. */
public final class LaunchFailure extends CaseFailure {
  private static final long serialVersionUID = 1L;

  public enum Ending {
    /** By its exit code, a signal or its timeout. Only this is tried again. */
    STOPPED,
    /** What it printed or wrote is not right. */
    WRONG,
    /** A test says that it cannot run here. */
    SKIPPED
  }

  private final Ending ending;

  public LaunchFailure(Ending ending, String message) {
    super(message);
    this.ending = ending;
  }

  public Ending ending() {
    return ending;
  }
}
