package dev.ranksum.model;

import java.util.Optional;

/** A program that was built and launched has not passed. */
public final class LaunchFailure extends CaseFailure {
  private static final long serialVersionUID = 1L;

  /** In a case's log, this begins the heading above the stacks of a launch. */
  public static final String STACKS = "--- the stacks of ";

  public enum Ending {
    /** By its exit code, a signal or its timeout. Only this is tried again. */
    STOPPED,
    /** What it printed or wrote is not right. */
    WRONG,
    /** A test says that it cannot run here. */
    SKIPPED
  }

  /** What tells one failure of a case from another, whatever their words and lines. */
  public enum Symptom {
    /** A deadlock or a timeout. */
    HANG,
    /** A signal that a process has brought on itself. */
    CRASH,
    FAILURE
  }

  private final Ending ending;
  private final Symptom symptom;
  private final transient Optional<Location> place;

  public LaunchFailure(Ending ending, String message) {
    this(ending, message, Symptom.FAILURE, Optional.empty());
  }

  public LaunchFailure(Ending ending, String message, Symptom symptom, Optional<Location> place) {
    super(message);
    this.ending = ending;
    this.symptom = symptom;
    this.place = place;
  }

  /** The same failure in other words. */
  public LaunchFailure saying(String message) {
    return new LaunchFailure(ending, message, symptom, place);
  }

  public Symptom symptom() {
    return symptom;
  }

  /** The line that is to blame. */
  public Optional<Location> place() {
    return place;
  }

  public Ending ending() {
    return ending;
  }
}
