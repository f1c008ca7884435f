package dev.ranksum.launch.keep;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A lasting copy of a checkout. Each checkout has a new path and new times, which a build would
 * see. In the mirror, only the files whose content differs are new.
 *
 * @param checkout the top of a revision's files
 * @param prefix where the project lies in it
 */
record Mirror(Path checkout, Path prefix, Path folder) {
  /** Returns the project's root in the mirror. */
  Path update() throws IOException {
    new Transfer(checkout, folder, true).bring(checkout);
    return folder.resolve(prefix).normalize();
  }

  /** Takes the times too, so that what make does cannot depend on the commits that came before. */
  void renew() throws IOException {
    Trees.delete(folder);
    update();
  }

  /** A launch looks in the checkout for what the build has put among the sources. */
  void returnProducts() throws IOException {
    new Transfer(folder, checkout, false).bring(folder);
  }

  /** Makes {@code to} equal to {@code from}; unless {@code exact}, it may have more. */
  private record Transfer(Path from, Path to, boolean exact) {
    void bring(Path source) throws IOException {
      Path target = counterpart(source);
      if (Files.isSymbolicLink(source)) {
        Path named = Files.readSymbolicLink(source);
        Path meant = requireNonNull(source.getParent()).resolve(named).normalize();
        Trees.delete(target);
        Files.createSymbolicLink(
            target,
            !meant.startsWith(from) ? meant : named.isAbsolute() ? counterpart(meant) : named);
      } else if (Files.isDirectory(source)) {
        bringFolder(source, target);
      } else if (Files.isRegularFile(source) && !isSame(source, target)) {
        Trees.delete(target);
        Files.copy(source, target, StandardCopyOption.COPY_ATTRIBUTES);
      }
    }

    private void bringFolder(Path source, Path target) throws IOException {
      if (!Files.isDirectory(target, NOFOLLOW_LINKS)) {
        Trees.delete(target);
        Files.createDirectories(target);
      }
      for (Path child : Trees.children(target)) {
        if (exact && !Files.exists(source.resolve(child.getFileName()), NOFOLLOW_LINKS)) {
          Trees.delete(child);
        }
      }
      for (Path child : Trees.children(source)) {
        bring(child);
      }
    }

    private Path counterpart(Path source) {
      return to.resolve(from.relativize(source));
    }

    private static boolean isSame(Path source, Path target) throws IOException {
      return Files.isRegularFile(target, NOFOLLOW_LINKS)
          && Files.isExecutable(source) == Files.isExecutable(target)
          && Files.mismatch(source, target) < 0;
    }
  }
}
