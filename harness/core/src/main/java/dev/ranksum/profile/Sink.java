package dev.ranksum.profile;

import dev.ranksum.field.store.Archive;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Wildcard;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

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

  /** Where in the program one of the metrics arises. */
  default void locate(Located located) {}

  /** Which code the launch has run. */
  default void executed(Executed code) {}

  /**
   * The launch was checked to its end, and has these defects. A reader that found none calls this
   * too, since a launch without the call was not checked.
   */
  default void defects(List<DefectReport> found) {
    defectsSoFar(found);
  }

  /** The launch has these defects, and may have others, since its check did not end. */
  default void defectsSoFar(List<DefectReport> found) {}

  /** The launch has these receives from any source, among others. */
  default void wildcards(List<Wildcard> found) {}

  /**
   * The call tree of the profile's times, each frame before its children. A frame is named by its
   * region, and holds the seconds of a mean rank.
   */
  default void callTree(List<Breakdown.Frame> frames) {}

  /** The profile does not tell time in MPI from work, so it cannot show how evenly ranks work. */
  default void mpiIsNotTimed() {}

  /** Where files go that are read again later. */
  default Archive archive() {
    return Archive.IN_PLACE;
  }

  /** Takes an array. To a listing, it is the numbers of its summary. */
  default void field(Measure measure, Field field) {
    FieldSummary summary = field.summary();
    FieldSummary.Sizes sizes = summary.sizes();
    new TreeMap<>(
            Map.of(
                "cells",
                (double) summary.cells(),
                "min",
                sizes.min(),
                "max",
                sizes.max(),
                "mean",
                sizes.mean(),
                "rms",
                sizes.rms(),
                "not_finite",
                (double) summary.notFinite(),
                "fills",
                (double) summary.fills()))
        .forEach(
            (name, value) ->
                channel(field.variable(), Labels.NONE, Measure.result(name, ""))
                    .add(Rank.none(), value, 0));
  }

  /** Something that a user should know about the source, and that is no error. */
  default void note(String text) {}

  /** Names a part of the source that was recognised and is not read, such as "call paths". */
  default void leftOut(String part) {}

  /**
   * One of several independent benchmarks has failed. That fails whatever is judged, while a
   * listing goes on to show the others.
   */
  default void failedInPart(CaseFailure failure) {
    note(failure.getMessage() + " A run or a comparison fails on this.");
  }

  /** This source lists only some calls, although its format can list all. */
  default void incomplete() {}

  /**
   * Takes the values of one quantity, each once. Ranks may come in any order, but the threads of
   * one rank must come together.
   */
  interface Channel {
    /**
     * Adds a value in the measure's base unit.
     *
     * @param thread empty if the source does not tell threads apart
     * @param resolution the step of the last printed digit; 0 if the value is exact
     */
    void add(Rank rank, OptionalInt thread, double value, double resolution);

    /** Adds a value of a source that does not tell threads apart. */
    default void add(Rank rank, double value, double resolution) {
      add(rank, OptionalInt.empty(), value, resolution);
    }

    /** Adds a value that one launch measured several times. */
    default void addRepeats(Rank rank, Doubles values, double resolution) {
      add(rank, values.median(), resolution);
    }

    /**
     * The source has a place for this value, but could not print it. An unknown value is not zero.
     */
    default void unknown(Rank rank) {}
  }
}
