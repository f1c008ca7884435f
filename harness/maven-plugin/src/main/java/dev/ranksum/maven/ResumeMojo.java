package dev.ranksum.maven;

import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Waits for a detached run, and fails the build if anything got worse. */
@Mojo(name = "resume", aggregator = true, requiresProject = false)
public final class ResumeMojo extends RanksumMojo {
  /** The id of the run, in place of the last. */
  @Parameter(property = "ranksum.run")
  private @Nullable String run;

  /** Cancels the run and its jobs. */
  @Parameter(property = "ranksum.cancel")
  private boolean cancel;

  @Override
  public void execute() throws MojoFailureException {
    run("resume", Stream.concat(flag("--cancel", cancel).stream(), values(run).stream()).toList());
  }
}
