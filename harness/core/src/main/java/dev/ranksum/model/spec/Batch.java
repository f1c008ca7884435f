package dev.ranksum.model.spec;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a case asks of a batch scheduler.
 *
 * @param choices those of {@link #CHOICES} that are set
 * @param arguments more options for the job script, one a line, by their key in {@link #ARGUMENTS}
 * @param timeLimit null for the longest that the launches can take
 * @param maxJobs how many cases may be in the queue at once
 */
public record Batch(
    Program.Placement placement,
    Map<String, String> choices,
    Map<String, List<String>> arguments,
    boolean exclusive,
    @Nullable Duration timeLimit,
    Duration queueTimeout,
    int maxJobs) {
  /** The keys that name one thing that the site has defined. */
  public static final List<String> CHOICES =
      List.of("account", "partition", "qos", "parallel_environment");

  /** The keys for more options, each with an example. A scheduler reads only its own. */
  public static final Map<String, String> ARGUMENTS =
      Map.of(
          "sbatch_args", "--constraint=gpu",
          "qsub_args", "-l mem=8gb",
          "bsub_args", "-M 8GB",
          "flux_args", "--requires=gpu");

  /** With at least so many ranks. */
  Batch withRanks(int least) {
    return new Batch(
        new Program.Placement(
            Math.max(least, placement.ranks()),
            placement.nodes(),
            placement.ranksPerNode(),
            placement.cpusPerRank(),
            placement.gpusPerRank()),
        choices,
        arguments,
        exclusive,
        timeLimit,
        queueTimeout,
        maxJobs);
  }
}
