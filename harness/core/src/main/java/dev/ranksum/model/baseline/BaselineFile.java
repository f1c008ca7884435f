package dev.ranksum.model.baseline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A baseline file as a run saw it.
 *
 * @param path relative to the folder of the baselines
 * @param digest null where there was no such file
 */
public record BaselineFile(
    String path,
    @Nullable String digest,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Approval approved) {
  public BaselineFile {
    requireNonNull(path, "\"path\" is missing");
  }
}
