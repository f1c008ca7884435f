package dev.ranksum.profile;

import dev.ranksum.model.CaseFailure;
import java.nio.file.Path;

/**
 * A file to read.
 *
 * @param name what messages call it
 */
public record Source(Path path, String name) {
  CaseFailure error(long line, String message) {
    return new CaseFailure(name + ":" + line + ": " + message);
  }

  CaseFailure error(String message) {
    return new CaseFailure(name + ": " + message);
  }
}
