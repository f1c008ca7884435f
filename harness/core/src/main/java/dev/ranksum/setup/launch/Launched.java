package dev.ranksum.setup.launch;

import dev.ranksum.setup.build.Executable;
import dev.ranksum.setup.trial.Reply;
import java.util.Optional;
import java.util.regex.Pattern;

/** How a trial launch ended. */
public record Launched(Executable program, ProgramInput problem, Reply reply) {
  /** Valgrind makes about a minute of this. */
  private static final double BRIEF_SECONDS = 3;

  private static final double INSTANT_SECONDS = 1;

  /** A line that starts with a bracket is Open MPI's, about parts of its own. */
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?im)^(?!\\[).{0,200}?\\b(no such file"
              + "|(?:cannot|can't|could not|couldn't|unable to|failed to) (?:open|read))");

  private static final Pattern USAGE = Pattern.compile("(?im)^[^\\w\\n]*usage:");

  /** From the best to the worst. */
  public enum Ending {
    BRIEF,
    LONG,
    UNFINISHED,
    /** With exit code 0, as after Fortran's STOP, and so green unless its words are checked. */
    COMPLAINED,
    FAILED
  }

  public Ending ending() {
    if (reply.timedOut()) {
      return Ending.UNFINISHED;
    }
    if (!reply.succeeded()) {
      return Ending.FAILED;
    }
    if (lacksSomething()) {
      return Ending.COMPLAINED;
    }
    return reply.seconds() <= BRIEF_SECONDS ? Ending.BRIEF : Ending.LONG;
  }

  /** The words with which the program said that it lacks a file. */
  public Optional<String> complaint() {
    return COMPLAINT.matcher(reply.output()).results().findFirst().map(found -> found.group(1));
  }

  /** Whether the program asked for arguments or a file, which other ranks would not mend. */
  boolean lacksSomething() {
    return complaint().isPresent() || USAGE.matcher(reply.output()).find();
  }

  public boolean finished() {
    return ending() == Ending.BRIEF || ending() == Ending.LONG;
  }

  /** Whether the program took the problem, however long that is. */
  boolean started() {
    return finished() || ending() == Ending.UNFINISHED;
  }

  public boolean isTooLong() {
    return started() && ending() != Ending.BRIEF;
  }

  /** Whether a smaller problem would save little, since starting takes much of the time. */
  boolean isInstant() {
    return finished() && reply.seconds() <= INSTANT_SECONDS;
  }

  /** This one, unless the other ended better. */
  public Launched orBetter(Launched other) {
    return other.ending().compareTo(ending()) < 0 ? other : this;
  }
}
