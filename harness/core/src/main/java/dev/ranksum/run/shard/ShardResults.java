package dev.ranksum.run.shard;

import dev.ranksum.model.Project;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Sharding;
import java.nio.file.Path;

/**
 * The results of one shard or more, as they were read.
 *
 * @param place the file or the folder that a user named
 */
record ShardResults(Path place, RunResult run, Sharding sharding) {
  /** Their name in a message. */
  String name(Project project) {
    return project.show(place) + " (" + Sharding.name(sharding.held()) + ")";
  }
}
