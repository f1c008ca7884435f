package dev.ranksum.instrument.registry;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.io.Io;
import dev.ranksum.instrument.kernels.Kernels;
import dev.ranksum.instrument.memcheck.Memcheck;
import dev.ranksum.instrument.memory.Memory;
import dev.ranksum.instrument.probe.Probe;
import dev.ranksum.instrument.safety.Safety;
import dev.ranksum.instrument.work.Work;
import java.util.List;
import java.util.Optional;

/** The list of instruments. */
public final class Instruments {
  /** In the order in which they wrap a rank, the outermost first. */
  public static final List<Instrument> ALL =
      List.of(
          new Memory(),
          new Io(),
          new Kernels(),
          new Probe(),
          new Safety(new Probe()),
          new Work(),
          new Memcheck());

  private Instruments() {}

  /** The instrument whose collector has this format. */
  public static Optional<Instrument> named(String format) {
    return ALL.stream().filter(one -> one.name().equals(format)).findFirst();
  }
}
