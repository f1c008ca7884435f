package dev.ranksum.setup.build;

import dev.ranksum.setup.trial.Reply;
import java.nio.file.Path;
import java.util.List;

/**
 * How a trial build ended.
 *
 * @param folder where it ran
 * @param programs the likeliest first. After a failure, those that it made or would have made
 */
public record Built(Build build, Path folder, Reply reply, List<Executable> programs) {
  public boolean works() {
    return reply.succeeded() && !programs.isEmpty();
  }

  boolean usesMpi() {
    return works() && programs.get(0).mpi();
  }
}
