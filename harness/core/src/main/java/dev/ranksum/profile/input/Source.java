package dev.ranksum.profile.input;

import dev.ranksum.model.CaseFailure;
import java.nio.file.Path;

/**
 * A file to read.
 *
 * @param name what messages call it
 */
public record Source(Path path, String name) {
  public CaseFailure error(long line, String message) {
    return new CaseFailure(name + ":" + line + ": " + message);
  }

  public CaseFailure error(String message) {
    return new CaseFailure(name + ": " + message);
  }
}
