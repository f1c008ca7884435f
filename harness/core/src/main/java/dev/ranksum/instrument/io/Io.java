package dev.ranksum.instrument.io;

import dev.ranksum.instrument.preload.PreloadedInstrument;
import java.util.List;

/** The library that redirects the C library's system calls, and counts those on files. */
public final class Io extends PreloadedInstrument {
  public Io() {
    super(new IoFormat(), "the I/O counter");
  }

  @Override
  protected List<String> ownSources() {
    return List.of(
        "io.c",
        "instructions.h",
        "redirect.h",
        "kinds.h",
        "audit.h",
        "files.h",
        "paths.h",
        "calls.h");
  }
}
