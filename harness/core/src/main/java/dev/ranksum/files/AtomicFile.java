package dev.ranksum.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes a file so that a reader, or a crash, finds either the old content or the new. */
public final class AtomicFile {
  /** Ends the name of a file that is still being written. */
  public static final String UNFINISHED = ".unfinished";

  private AtomicFile() {}

  public static void write(Path file, String content) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    Path draft = file.resolveSibling("." + UUID.randomUUID() + UNFINISHED);
    try {
      Files.writeString(
          draft,
          content,
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.WRITE,
          StandardOpenOption.DSYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Writing.located(e, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
