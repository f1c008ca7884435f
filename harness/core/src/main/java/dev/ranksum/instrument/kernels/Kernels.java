package dev.ranksum.instrument.kernels;

import dev.ranksum.instrument.preload.PreloadedInstrument;
import java.util.List;

/** A Kokkos Tools library, which each Kokkos of a launch is made to load. */
public final class Kernels extends PreloadedInstrument {
  public Kernels() {
    super(new KernelsFormat(), "the kernel counter");
  }

  @Override
  protected List<String> ownSources() {
    return List.of("kernels.c", "accounts.h", "loading.h", "tool.h");
  }
}
