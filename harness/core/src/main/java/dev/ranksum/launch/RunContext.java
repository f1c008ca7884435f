package dev.ranksum.launch;

import dev.ranksum.model.Project;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * What a runtime is told about the run.
 *
 * @param scratch a folder that is the run's own
 * @param progress takes a few words on what takes long
 */
public record RunContext(Project project, Path scratch, Consumer<String> progress) {}
