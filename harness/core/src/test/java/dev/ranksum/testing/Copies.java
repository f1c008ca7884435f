package dev.ranksum.testing;

import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies the files that a test works on. */
public final class Copies {
  private Copies() {}

  /** Copies a file, or merges a tree into a folder. Links are followed. */
  public static void copy(Path source, Path target) throws IOException {
    if (Files.isDirectory(source)) {
      Files.createDirectories(target);
      for (Path child : Trees.children(source)) {
        copy(child, target.resolve(child.getFileName()));
      }
    } else {
      Trees.copy(source, target);
    }
  }
}
