package dev.ranksum.instrument.memory;

import dev.ranksum.instrument.preload.ProcessRecord;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;

/** The measures of the heap, in the order in which a record has them. */
enum HeapMeasure {
  PEAK("peak", Unit.BYTES, 0.02, 16_000, 64_000),
  ALLOCATIONS("allocations", "count", 0.02, 32, 500),
  NEVER_FREED("never_freed", Unit.BYTES, 0.002, 4_000, 16_000),
  /**
   * A few bytes that are lost in each step hide among large arrays, and among the lengths of paths.
   */
  BLOCKS("blocks_never_freed", "count", 0.002, 8, 64),
  /**
   * All that was ever taken in large blocks. An array that grows beneath an earlier peak takes few
   * allocations, and shows only here. The order of messages may decide the sizes that it grows by.
   */
  LARGE("bytes_in_large_blocks", Unit.BYTES, 0.1, 256_000, 2_000_000);

  private final String title;
  private final String unit;
  private final double band;
  private final double amount;
  private final double amountOfPython;

  /** The amounts are what one process may move by, however little it has. */
  HeapMeasure(String title, String unit, double band, double amount, double amountOfPython) {
    this.title = title;
    this.unit = unit;
    this.band = band;
    this.amount = amount;
    this.amountOfPython = amountOfPython;
  }

  /** Python keeps freed objects for later, and how many depends on what it has imported. */
  double leewayOf(ProcessRecord process) {
    return process.isPython() ? amountOfPython : amount;
  }

  Measure withLeeway(double leeway) {
    return Measure.count(title, unit).as(Role.HEAP).counted(new Counting(band, false, leeway));
  }
}
