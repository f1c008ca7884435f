package dev.ranksum.maven;

import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Makes the last run's results the baseline, without running again. */
@Mojo(name = "approve", aggregator = true, requiresProject = false)
public final class ApproveMojo extends RanksumMojo {
  /** Globs of the cases to approve, separated by commas. */
  @Parameter(property = "ranksum.cases")
  private @Nullable String cases;

  /** Globs of the cases to leave out, separated by commas. */
  @Parameter(property = "ranksum.except")
  private @Nullable String except;

  /** Approves only the cases that the report suggests. */
  @Parameter(property = "ranksum.suggested")
  private boolean suggested;

  /** The key of the only finding to approve, from the report. */
  @Parameter(property = "ranksum.finding")
  private @Nullable String finding;

  /** Why; it is kept in the baseline. */
  @Parameter(property = "ranksum.reason")
  private @Nullable String reason;

  /** Globs of REGION/MEASURE, separated by commas. */
  @Parameter(property = "ranksum.metric")
  private @Nullable String metric;

  /**
   * A results.json or its folder, in place of the last run's; those of shards separated by commas.
   */
  @Parameter(property = "ranksum.from")
  private @Nullable String from;

  /** Adds this run to the timings that did not move. */
  @Parameter(property = "ranksum.addSamples")
  private boolean addSamples;

  /** Deletes vanished metrics, and baselines that have no case. */
  @Parameter(property = "ranksum.prune")
  private boolean prune;

  /** Globs of the cases and baseline files to prune, separated by commas. */
  @Parameter(property = "ranksum.pruneOnly")
  private @Nullable String pruneOnly;

  /** The id of the run that the results must be of. */
  @Parameter(property = "ranksum.run")
  private @Nullable String run;

  /** Only prints what would change. */
  @Parameter(property = "ranksum.dryRun")
  private boolean dryRun;

  @Override
  public void execute() throws MojoFailureException {
    run(
        "approve",
        Stream.of(
                repeated("--except", except),
                flag("--suggested", suggested),
                option("--finding", finding),
                option("--reason", reason),
                repeated("--metric", metric),
                // A path may have a comma of its own.
                from != null && exists(from) ? option("--from", from) : repeated("--from", from),
                flag("--add-samples", addSamples),
                flag("--prune", prune),
                repeated("--prune-only", pruneOnly),
                option("--run", run),
                flag("--dry-run", dryRun),
                List.of("--"),
                values(cases))
            .flatMap(List::stream)
            .toList());
  }
}
