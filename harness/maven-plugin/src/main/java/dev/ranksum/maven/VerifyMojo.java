package dev.ranksum.maven;

import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs the scenarios against their baselines, and fails the build if anything got worse. */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.VERIFY, requiresProject = false)
public final class VerifyMojo extends RanksumMojo {
  /** Scenario files or folders, separated by commas. */
  @Parameter(property = "ranksum.paths")
  private @Nullable String paths;

  /** Globs of the cases to run, separated by commas. */
  @Parameter(property = "ranksum.filter")
  private @Nullable String filter;

  /** Tags of the scenarios to run; !TAG leaves them out. */
  @Parameter(property = "ranksum.tag")
  private @Nullable String tag;

  /** Where every case runs. */
  @Parameter(property = "ranksum.runtime")
  private @Nullable String runtime;

  /** The kind of machine that timings belong to. */
  @Parameter(property = "ranksum.testbed")
  private @Nullable String testbed;

  /** The container image, in place of the scenarios' own. */
  @Parameter(property = "ranksum.image")
  private @Nullable String image;

  /** Arguments for the containerfile, as NAME=VALUE, separated by commas. */
  @Parameter(property = "ranksum.buildArg")
  private @Nullable String buildArg;

  /** The kinds of metric to gate. */
  @Parameter(property = "ranksum.gate")
  private @Nullable String gate;

  /** Which of new, skipped and inconclusive fail the build. */
  @Parameter(property = "ranksum.failOn")
  private @Nullable String failOn;

  /** The folder for the reports. */
  @Parameter(property = "ranksum.output")
  private @Nullable String output;

  /** The folder with a record of each run. */
  @Parameter(property = "ranksum.history")
  private @Nullable String history;

  /** A git revision or a folder to judge timings against. */
  @Parameter(property = "ranksum.against")
  private @Nullable String against;

  /** Leaves a suspected slowdown to the stored baseline alone. */
  @Parameter(property = "ranksum.noConfirm")
  private boolean noConfirm;

  /** How often an unchanged run may go red, such as 1%. */
  @Parameter(property = "ranksum.falseAlarmRate")
  private @Nullable String falseAlarmRate;

  /** Starts the run in the background, and gates nothing: the goal resume does. */
  @Parameter(property = "ranksum.detach")
  private boolean detach;

  /** Only prints what would run. */
  @Parameter(property = "ranksum.dryRun")
  private boolean dryRun;

  /** Runs nothing. */
  @Parameter(property = "ranksum.skip")
  private boolean skip;

  @Override
  public void execute() throws MojoFailureException {
    if (skip) {
      getLog().warn("ranksum.skip is set: no scenario runs, and nothing is gated.");
      return;
    }
    run(
        "run",
        Stream.of(
                repeated("--filter", filter),
                option("--tag", tag),
                option("--runtime", runtime),
                option("--testbed", testbed),
                option("--image", image),
                repeated("--build-arg", buildArg),
                option("--gate", gate),
                option("--fail-on", failOn),
                option("--output", output),
                option("--history", history),
                option("--against", against),
                flag("--no-confirm", noConfirm),
                flag("--detach", detach),
                flag("--dry-run", dryRun),
                option("--false-alarm-rate", falseAlarmRate),
                List.of("--"),
                values(paths))
            .flatMap(List::stream)
            .toList());
  }
}
