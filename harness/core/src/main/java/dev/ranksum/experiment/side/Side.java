package dev.ranksum.experiment.side;

import dev.ranksum.launch.stage.BuildHost;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** One revision of a case, of which nothing has run yet. Closing it ends its later stages too. */
public final class Side implements Closeable {
  private final CaseSteps steps;
  private final BuildHost host;
  private final Path scratch;
  private final CaseLog log;
  private final SharedBySides commons;

  Side(CaseSteps steps, BuildHost host, Path scratch, CaseLog log, SharedBySides commons) {
    this.steps = steps;
    this.host = host;
    this.scratch = scratch;
    this.log = log;
    this.commons = commons;
  }

  /**
   * Looks for the tools of the side, after its setup.
   *
   * @throws CaseFailure if the setup fails
   */
  public SurveyedSide survey() throws IOException {
    return new SurveyedSide(
        steps, host, commons.surveys().of(steps, host, log), scratch, log, commons);
  }

  @Override
  public void close() throws IOException {
    host.close();
  }
}
