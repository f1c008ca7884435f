package dev.ranksum.run.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run was started.
 *
 * @param arguments its whole command line; none where an IDE started it
 * @param repeatable the options that running one case again needs, as {@code --name=value}
 * @param terms the options that all shards of a run must agree on, likewise
 * @param detachedAs the id of the run, if this process carries it out in the background
 */
public record Invocation(
    List<String> arguments,
    List<String> repeatable,
    List<String> terms,
    @Nullable String detachedAs) {
  public static final Invocation NONE = new Invocation(List.of(), List.of(), List.of(), null);
}
