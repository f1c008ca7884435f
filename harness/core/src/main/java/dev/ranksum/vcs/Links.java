package dev.ranksum.vcs;

import dev.ranksum.files.TreeState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Symbolic links in another revision's files, which must not lead back into the work tree. */
public final class Links {
  private Links() {}

  /** The links beneath a folder, but for those in the trees that {@code leftOut} names. */
  public static List<Path> beneath(Path folder, Predicate<Path> leftOut) throws IOException {
    return TreeState.list(folder, (path, state) -> !leftOut.test(path)).keySet().stream()
        .filter(Files::isSymbolicLink)
        .sorted()
        .toList();
  }

  /**
   * Has each link of a checkout mean what it means in the work tree: a file of the repository is
   * the checkout's own, and any other file stays where it is.
   */
  static void repoint(Path checkout, Path workTree) throws IOException {
    Path top = workTree.toRealPath();
    for (Path link : beneath(checkout, path -> false)) {
      Path written = Files.readSymbolicLink(link);
      Path meant = top.resolve(checkout.relativize(link)).resolveSibling(written).normalize();
      Path real = meant.startsWith(top) || !Files.exists(meant) ? meant : meant.toRealPath();
      Path own = checkout.resolve(top.relativize(real));
      // What no commit has, such as a build folder, can only be the work tree's.
      Path target =
          real.startsWith(top) && Files.exists(own, LinkOption.NOFOLLOW_LINKS) ? own : meant;
      if (!link.resolveSibling(written).normalize().equals(target.normalize())) {
        Files.delete(link);
        Files.createSymbolicLink(link, target);
      }
    }
  }
}
