package dev.ranksum.model.baseline;

import org.jspecify.annotations.Nullable;

/**
 * A baseline file as a run saw it.
 *
 * @param path relative to the folder of the baselines
 * @param digest null where there was no such file
 * @param approved its latest approval
 */
public record BaselineFile(
    Scope scope, String path, @Nullable String digest, @Nullable Approval approved) {}
