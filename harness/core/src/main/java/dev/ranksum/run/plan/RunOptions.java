package dev.ranksum.run.plan;

import dev.ranksum.model.Project;
import dev.ranksum.model.result.Shard;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.scenario.Overrides;
import dev.ranksum.text.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What a run is asked to do.
 *
 * @param paths scenario files and folders; none for the project's {@code scenarios/}
 */
public record RunOptions(
    Project project,
    List<Path> paths,
    List<Glob> filters,
    List<String> tags,
    Optional<Shard> shard,
    Overrides overrides,
    Gating gating,
    Timing timing,
    Destination destination,
    Invocation invocation) {

  /**
   * Whether the run sees every case of the project, so that a baseline with no case is an orphan.
   */
  boolean isUnfiltered() {
    return filters.isEmpty()
        && tags.isEmpty()
        && (paths.isEmpty()
            || paths.stream().anyMatch(path -> project.scenarios().startsWith(path)));
  }

  /** The same on a testbed of {@code ranksum.yaml}. */
  public RunOptions on(String testbed) {
    return new RunOptions(
        project,
        paths,
        filters,
        tags,
        shard,
        new Overrides(
            overrides.runtime(),
            testbed,
            overrides.image(),
            overrides.buildArgs(),
            overrides.jobs()),
        gating,
        timing,
        destination,
        invocation);
  }
}
