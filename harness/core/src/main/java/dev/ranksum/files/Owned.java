package dev.ranksum.files;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * The one way to delete in a folder that a user can choose or put files in. It takes a proof that
 * Ranksum wrote the file, and follows no link out of the folder.
 */
public record Owned(Path root) {
  /** Tells from a file's content, or from a record of it, that Ranksum wrote it. */
  public interface Proof {
    boolean holdsFor(Path file) throws IOException;
  }

  /** For a file that this process has just written, or has read as one of Ranksum's own. */
  public static final Proof KNOWN = file -> true;

  /** Whether a path exists, and its folder really lies in this one. */
  public boolean holds(Path path) throws IOException {
    Path parent = path.toAbsolutePath().getParent();
    return parent != null
        && !path.endsWith("..")
        && Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        && Files.exists(root)
        && parent.toRealPath().startsWith(root.toRealPath());
  }

  /** Whether {@link #delete} would. */
  public boolean mayDelete(Path file, Proof proof) throws IOException {
    return holds(file) && Files.isRegularFile(file) && proof.holdsFor(file);
  }

  /** Deletes a file, and returns whether it did. Of a link, only the link goes. */
  public boolean delete(Path file, Proof proof) throws IOException {
    return mayDelete(file, proof) && Files.deleteIfExists(file);
  }

  public void deleteIfEmpty(Path folder) throws IOException {
    if (holds(folder) && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
      try {
        Files.delete(folder);
      } catch (DirectoryNotEmptyException inUse) {
        // What is in it keeps it.
      }
    }
  }

  /** Deletes a folder that Ranksum made to work in, with all that is in it, as far as it can. */
  public void discard(Path folder, Proof proof) throws IOException {
    if (holds(folder)
        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
        && proof.holdsFor(folder)) {
      Trees.discard(folder);
    }
  }
}
