package dev.ranksum.scenario;

import dev.ranksum.model.result.Problem;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What keeps a scenario from running.
 *
 * @param file the scenario's file; null if the mistake concerns the whole project
 */
public record Mistake(@Nullable Path file, Problem problem) {}
