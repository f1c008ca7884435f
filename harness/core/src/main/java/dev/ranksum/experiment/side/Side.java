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
  private final SurveyCache surveys;
  private final SharedBuildCache builds;

  Side(
      CaseSteps steps,
      BuildHost host,
      Path scratch,
      CaseLog log,
      SurveyCache surveys,
      SharedBuildCache builds) {
    this.steps = steps;
    this.host = host;
    this.scratch = scratch;
    this.log = log;
    this.surveys = surveys;
    this.builds = builds;
  }

  /**
   * Looks for the tools of the side, after its setup.
   *
   * @throws CaseFailure if the setup fails
   */
  public SurveyedSide survey() throws IOException {
    return new SurveyedSide(steps, host, surveys.of(steps, host, log), scratch, log, builds);
  }

  @Override
  public void close() throws IOException {
    host.close();
  }
}
