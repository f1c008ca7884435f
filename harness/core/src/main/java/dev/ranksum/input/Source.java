package dev.ranksum.input;

import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/**
 * A file to read.
 *
 * @param name what messages call it
 */
public record Source(Path path, String name) {
  /** A signature need not come first: tar has its own at byte 257, and HDF5 after a user block. */
  private static final int HEAD = 1 << 16;

  /** Its first 64 KiB, by which a binary format recognises itself. */
  public byte[] head() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return in.readNBytes(HEAD);
    }
  }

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
