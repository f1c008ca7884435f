package dev.ranksum.instrument.io;

import dev.ranksum.instrument.preload.PreloadedFormat;
import dev.ranksum.profile.Sink;

/** What the I/O counter leaves of each process. */
final class IoFormat extends PreloadedFormat {
  IoFormat() {
    super("io");
  }

  @Override
  protected Totals totalsFor(Sink sink) {
    return new FileUse(sink);
  }
}
