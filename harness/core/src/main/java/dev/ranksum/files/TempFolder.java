package dev.ranksum.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A new folder that nobody else knows of, and that goes when it is closed. */
public final class TempFolder implements AutoCloseable {
  private final Path path;

  public TempFolder() throws IOException {
    path = Files.createTempDirectory("ranksum");
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    Trees.discard(path);
  }
}
