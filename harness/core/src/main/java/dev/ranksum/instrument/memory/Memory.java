package dev.ranksum.instrument.memory;

import dev.ranksum.instrument.preload.PreloadedInstrument;
import java.util.List;
import java.util.Map;

/** Counts the heap of each process. */
public final class Memory extends PreloadedInstrument {
  /** Each thread has its own scratch space. With one, a test would lose its threads. */
  private static final String THREADS = "2";

  public Memory() {
    super(new MemoryFormat(), "the heap counter");
  }

  @Override
  public Map<String, String> defaults() {
    return Map.of("OMP_NUM_THREADS", THREADS);
  }

  @Override
  protected List<String> ownSources() {
    return List.of(
        "memory.c",
        "accounts.h",
        "teams.h",
        "course.h",
        "sites.h",
        "labels.h",
        "blocks.h",
        "functions-of-c.h",
        "settings.h",
        "mappings.h",
        "objects.h");
  }
}
