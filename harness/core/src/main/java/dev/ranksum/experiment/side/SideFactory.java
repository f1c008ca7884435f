package dev.ranksum.experiment.side;

import dev.ranksum.field.store.Archive;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Opens the sides of cases, and has them share surveys and builds. Threads may share it. */
public final class SideFactory {
  private final Runtimes runtimes;
  private final List<Instrument> instruments;
  private final SharedBySides commons;

  public SideFactory(Runtimes runtimes, Archive archive) {
    this(runtimes, archive, Instruments.ALL);
  }

  SideFactory(Runtimes runtimes, Archive archive, List<Instrument> instruments) {
    commons = new SharedBySides(new SurveyCache(), new SharedBuildCache(), archive);
    this.runtimes = runtimes;
    this.instruments = instruments;
  }

  /**
   * Opens one revision of a case where the case asks to run.
   *
   * @param scratch a folder that is the side's own; it need not exist yet
   * @throws CaseFailure if the runtime cannot be had
   */
  public Side open(Case wanted, Path scratch, CaseLog log) throws IOException {

    BuildHost host = runtimes.get(wanted.site().runtime()).open(wanted, scratch);
    return new Side(
        new CaseSteps(wanted, instruments, host.folders()), host, scratch, log, commons);
  }
}
