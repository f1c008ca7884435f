package dev.ranksum.instrument.io;

import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import java.util.Locale;

/** The measures of the region {@code files}, in the order that a record has them. */
enum IoCount {
  OPENS(0),
  /** A longer line may take a file past the end of a buffer. */
  READS(2),
  WRITES(2),
  SYNCS(0),
  /** Libraries look for a few files of settings. */
  METADATA(2),
  /** A file may hold a path, a host's name or a time. */
  BYTES_READ(4096),
  BYTES_WRITTEN(4096),
  BYTES_MAPPED(4096),
  NEVER_CLOSED(0);

  private static final double BAND = 0.1;

  /** What it may move by on each rank that has any; 0 if it must repeat exactly. */
  private final double amount;

  IoCount(double amount) {
    this.amount = amount;
  }

  /**
   * As one launch has it.
   *
   * @param ranks how many have a count above zero
   * @param blockSize that of the file system, from which libraries take the size of their buffers
   */
  Measure measure(long ranks, long blockSize) {
    String name = name().toLowerCase(Locale.ROOT);
    Measure plain =
        name.startsWith("bytes")
            ? Measure.count(name, Unit.BYTES).as(Role.BYTES)
            : Measure.count(name, "count").as(this == NEVER_CLOSED ? Role.HANDLES : Role.CALLS);
    Measure banded =
        amount == 0 ? plain : plain.counted(new Counting(BAND, false, amount * Math.max(1, ranks)));
    return this == READS || this == WRITES
        ? banded
            .holdingFor("file-system blocks of " + blockSize + " bytes")
            .with(Measure.Trait.BASIS_IS_TOOLCHAIN)
        : banded;
  }
}
