package dev.ranksum.instrument.memory;

import dev.ranksum.instrument.preload.PreloadedInstrument;
import java.util.List;

/** Counts the heap of each process. */
public final class Memory extends PreloadedInstrument {
  public Memory() {
    super(new MemoryFormat(), "the heap counter");
  }

  @Override
  protected List<String> ownSources() {
    return List.of(
        "memory.c",
        "accounts.h",
        "teams.h",
        "course.h",
        "sites.h",
        "blocks.h",
        "functions-of-c.h",
        "mappings.h",
        "objects.h");
  }
}
