package dev.ranksum.instrument;

import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Outcome;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Wraps the ranks of a launch, so that they write a profile that a collector then reads. */
public interface Instrument {
  /** For messages, such as "the probe". */
  String title();

  /** The format of the collector that reads what the instrument writes. */
  String format();

  /** What is built where the case runs, in this order. Instruments may have builds in common. */
  List<Case.SharedBuild> builds();

  /** What every rank must see, in every launch of the case. */
  Map<String, String> environment(Folders folders);

  /** What stands before the program in the command of each rank, as shell text. */
  String wrapper(Folders folders);

  /**
   * A scenario's own shell command as this instrument launches it.
   *
   * @param command with its folders filled in
   */
  default String around(String command, Folders folders) {
    return command;
  }

  /** What the instrument's own launch sets in addition, for a command that names a wrapper. */
  default Map<String, String> ownEnvironment(Folders folders) {
    return Map.of();
  }

  /** What it means that the instrument's own launch failed so, if the instrument knows. */
  default Optional<String> explain(Outcome outcome) throws IOException {
    return Optional.empty();
  }

  Use use();

  /** When an instrument is launched. */
  enum Use {
    /** It is cheap enough to be part of every repetition. */
    EVERY_REPETITION(0),
    /** It has a launch of its own, whose time counts for nothing, and a second if a count moved. */
    OWN_LAUNCH(2),
    /**
     * It only finds where counts of its format arise, in one launch, once one is new or has moved.
     */
    TO_EXPLAIN(1);

    private final int mostLaunches;

    Use(int mostLaunches) {
      this.mostLaunches = mostLaunches;
    }

    public boolean isDispensable() {
      return this == TO_EXPLAIN;
    }

    /** Beside the repetitions. */
    public int mostLaunches() {
      return mostLaunches;
    }
  }
}
