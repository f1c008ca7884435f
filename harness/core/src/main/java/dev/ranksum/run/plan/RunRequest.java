package dev.ranksum.run.plan;

import dev.ranksum.model.Project;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run as the command line or an IDE asks for it.
 *
 * @param paths scenario files and folders; none for the project's {@code scenarios/}
 * @param arguments the whole command line, with which a killed run is resumed; none in an IDE
 * @param detachedAs the id of the run, if this process carries it out in the background
 */
public record RunRequest(
    Project project,
    List<Path> paths,
    OptionValues values,
    List<String> arguments,
    @Nullable String detachedAs) {
  public RunRequest {
    paths = paths.stream().map(path -> path.toAbsolutePath().normalize()).toList();
  }

  public RunOptions options() {
    return new RunOptions(
        project,
        paths,
        values.all(OptionTable.FILTER),
        values.all(OptionTable.TAG),
        values.one(OptionTable.SHARD),
        values.overrides(),
        values.gating(),
        values.timing(),
        values.destination(project),
        new Invocation(arguments, values.repeatable(), values.terms(), detachedAs));
  }
}
