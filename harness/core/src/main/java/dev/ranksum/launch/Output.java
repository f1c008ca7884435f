package dev.ranksum.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** How much a step may print, and how much of that is kept. {@code step.sh} does the same. */
public final class Output {
  /** For standard output and standard error together, in bytes. */
  public static final long LIMIT = 1L << 30;

  static final int KEPT_AT_EACH_END = 4_000_000;

  /** With room for the line in the middle, so that what was shortened is not shortened again. */
  private static final int LONGEST_KEPT = 2 * KEPT_AT_EACH_END + 100;

  private Output() {}

  public static long size(List<Path> files) {
    return files.stream().mapToLong(file -> file.toFile().length()).sum();
  }

  /** All of a short output, and the beginning and the end of a long one. */
  public static byte[] ends(Path file) throws IOException {
    long size = Files.size(file);
    try (InputStream in = Files.newInputStream(file)) {
      if (size <= LONGEST_KEPT) {
        return in.readNBytes(LONGEST_KEPT);
      }
      long omitted = size - 2 * KEPT_AT_EACH_END;
      ByteArrayOutputStream ends = new ByteArrayOutputStream(LONGEST_KEPT);
      ends.write(in.readNBytes(KEPT_AT_EACH_END));
      ends.write(("\n--- " + omitted + " bytes are left out\n").getBytes(UTF_8));
      in.skipNBytes(omitted);
      ends.write(in.readNBytes(KEPT_AT_EACH_END));
      return ends.toByteArray();
    }
  }

  /** Shortens the output of every step beneath a folder that is kept to be looked into. */
  public static void shortenAll(Path folder) {
    try (Stream<Path> outputs =
        Files.find(
            folder,
            Integer.MAX_VALUE,
            (file, attributes) ->
                attributes.isRegularFile()
                    && (file.endsWith("stdout") || file.endsWith("stderr")))) {
      for (Path file : outputs.toList()) {
        shorten(file);
      }
    } catch (IOException | UncheckedIOException goneOrUnreadable) {
      // Only disk space is lost.
    }
  }

  /** Cuts the middle out of a long output that nothing will read whole. */
  public static void shorten(Path file) throws IOException {
    if (file.toFile().length() > LONGEST_KEPT) {
      Files.write(file, ends(file));
    }
  }
}
