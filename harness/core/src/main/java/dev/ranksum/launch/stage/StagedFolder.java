package dev.ranksum.launch.stage;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import org.apache.commons.io.function.IOFunction;

/**
 * A work folder that holds the case's inputs.
 *
 * @param builder runs the case's own build there
 * @param built the folder once that has succeeded, or if the case has none
 */
public record StagedFolder(IOFunction<Step, Outcome> builder, BuiltFolder built) {}
