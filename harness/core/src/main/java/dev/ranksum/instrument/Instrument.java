package dev.ranksum.instrument;

import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Case;
import java.util.List;
import java.util.Map;

/** Wraps the ranks of a launch, so that they write a profile that a collector then reads. */
public interface Instrument {
  /** For messages, such as "the probe". */
  String title();

  /** The format of the collector that reads what the instrument writes. */
  String format();

  /** What is built where the case runs, in this order. Instruments may have builds in common. */
  List<Case.SharedBuild> builds();

  /** What every rank must see. */
  Map<String, String> environment(Folders folders);

  /** What stands before the program in the command of each rank, as shell text. */
  String wrapper(Folders folders);

  /**
   * Whether the instrument is cheap enough to be part of every repetition. If not, it gets one
   * launch of its own, whose time counts for nothing.
   */
  boolean isTimed();
}
