package dev.ranksum.instrument.registry;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.probe.Probe;
import dev.ranksum.instrument.probe.SiteProbe;
import dev.ranksum.instrument.work.Work;
import dev.ranksum.model.spec.Case;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The list of instruments. */
public final class Instruments {
  /** Each gives an instrument if the case asks for it. */
  private static final List<Function<Case, Optional<Instrument>>> ALL =
      List.of(Probe::of, SiteProbe::of, Work::of);

  private Instruments() {}

  public static List<Instrument> of(Case wanted) {
    return ALL.stream().flatMap(instrument -> instrument.apply(wanted).stream()).toList();
  }
}
