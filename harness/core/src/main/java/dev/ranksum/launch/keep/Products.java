package dev.ranksum.launch.keep;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ranksum.files.FileState;
import dev.ranksum.files.Trees;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The folder that a kept build runs in. */
record Products(Path folder) {
  /**
   * One file, link or folder.
   *
   * @param stamp changes with every write; empty while that is not sure
   */
  record Product(String content, String stamp) {}

  /** Reads only the files that may differ from some earlier ones. */
  Map<String, Product> read(Map<String, Product> earlier) throws IOException {
    Map<String, Product> found = new TreeMap<>();
    read(folder, earlier, found);
    return found;
  }

  private void read(Path parent, Map<String, Product> earlier, Map<String, Product> found)
      throws IOException {
    for (Path path : Trees.children(parent)) {
      String name = folder.relativize(path).toString();
      FileState state = FileState.of(path, NOFOLLOW_LINKS);
      String stamp = state.isSettled() ? state.toString() : "";
      Product known = earlier.get(name);
      boolean same = known != null && !stamp.isEmpty() && known.stamp.equals(stamp);
      found.put(name, same ? known : new Product(state.mode() + " " + content(path, state), stamp));
      if (state.isFolder() && Files.isReadable(path)) {
        read(path, earlier, found);
      }
    }
  }

  private static String content(Path path, FileState state) throws IOException {
    if (state.isLink()) {
      return Files.readSymbolicLink(path).toString();
    }
    return state.isFile() && Files.isReadable(path) ? Digest.of(path).substring(0, 32) : "";
  }

  /**
   * Removes what launches have added.
   *
   * @return a file that is not as it was built, if there is one
   */
  Optional<String> restore(Map<String, Product> built) throws IOException {
    Map<String, Product> now = read(built);
    for (Map.Entry<String, Product> product : built.entrySet()) {
      Product found = now.remove(product.getKey());
      if (found == null || !found.content.equals(product.getValue().content)) {
        return Optional.of(product.getKey());
      }
    }
    for (String added : now.keySet()) {
      Trees.delete(folder.resolve(added));
    }
    return Optional.empty();
  }
}
