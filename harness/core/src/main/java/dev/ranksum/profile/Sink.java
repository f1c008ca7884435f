package dev.ranksum.profile;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.stats.Doubles;

/** Takes the measurements of one launch as they are read. */
public interface Sink {
  /** The channel for one quantity. Asking for it again gives the same one. */
  Channel channel(String region, Labels labels, Measure measure);

  /** How long the program ran, by the profile's own clock. The longest time that is told counts. */
  default void runTime(double seconds) {}

  /** How many ranks were launched, or 0 if that is not known. */
  default int expectedRanks() {
    return 0;
  }

  /**
   * Whether this is a listing, which wants all that the source has, and not only what can be
   * judged.
   */
  default boolean wantsDetail() {
    return false;
  }

  /** Something that a user should know about the source, and that is no error. */
  default void note(String text) {}

  /** This source lists only some calls, although its format can list all. */
  default void incomplete() {}

  /** Takes the values of one quantity, in rising order of rank and thread, each once. */
  interface Channel {
    /**
     * Adds a value in the measure's base unit.
     *
     * @param rank a number, or one of {@link Rank}'s constants
     * @param thread a number, or {@link Rank#NONE}
     * @param resolution the step of the last printed digit; 0 if the value is exact
     */
    void add(int rank, int thread, double value, double resolution);

    /** Adds a value that one launch measured several times. */
    default void addRepeats(int rank, Doubles values, double resolution) {
      add(rank, Rank.NONE, values.median(), resolution);
    }

    /** The source has a place for this value, but could not print it. That is not zero. */
    default void unknown(int rank) {}
  }
}
