package dev.ranksum.input;

import dev.ranksum.model.CaseFailure;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/**
 * A file to read.
 *
 * @param name what messages call it
 */
public record Source(Path path, String name) {
  /** Whether its name ends in a dot and one of these, in any case. */
  public boolean hasExtension(String... extensions) {
    return Arrays.stream(extensions)
        .anyMatch(extension -> name.toLowerCase(Locale.ROOT).endsWith("." + extension));
  }

  public CaseFailure error(long line, String message) {
    return new CaseFailure(name + ":" + line + ": " + message);
  }

  public CaseFailure error(String message) {
    return new CaseFailure(name + ": " + message);
  }
}
