package dev.ranksum.instrument.events;

/**
 * When a rank makes a call, in a log that has a clock.
 *
 * @param call its number among the rank's calls, from 1
 * @param clock of the process's first thread, at its latest call
 * @param elsewhere what the other threads have worked between their calls so far
 */
public record Moment(long call, long clock, long elsewhere) {
  public static final Moment NONE = new Moment(0, 0, 0);
}
