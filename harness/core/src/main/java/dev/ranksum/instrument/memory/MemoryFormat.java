package dev.ranksum.instrument.memory;

import dev.ranksum.instrument.preload.PreloadedFormat;
import dev.ranksum.profile.Sink;

/** What the heap counter leaves of each process. */
final class MemoryFormat extends PreloadedFormat {
  MemoryFormat() {
    super("memory");
  }

  @Override
  protected Totals totalsFor(Sink sink) {
    return new HeapTotals(sink);
  }
}
