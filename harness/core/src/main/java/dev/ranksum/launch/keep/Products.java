package dev.ranksum.launch.keep;

import dev.ranksum.files.FileState;
import dev.ranksum.files.TreeState;
import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The folder that a kept build runs in. */
record Products(Path folder) {
  /** Reads only the files that may differ from some earlier ones. */
  Map<String, TreeState.Entry> read(Map<String, TreeState.Entry> earlier) throws IOException {
    Map<String, TreeState.Entry> found = new TreeMap<>();
    for (Map.Entry<Path, FileState> file :
        TreeState.list(folder, (path, state) -> Files.isReadable(path)).entrySet()) {
      String name = folder.relativize(file.getKey()).toString();
      FileState state = file.getValue();
      found.put(
          name,
          TreeState.Entry.of(
              state.isSettled() ? state.toString() : "",
              earlier.get(name),
              () -> state.mode() + " " + TreeState.content(file.getKey(), state)));
    }
    return found;
  }

  /**
   * Removes what launches have added.
   *
   * @return a file that is not as it was built, if there is one
   */
  Optional<String> restore(Map<String, TreeState.Entry> built) throws IOException {
    for (String name : TreeState.differing(built, read(built), TreeState.Entry::isSameAs)) {
      if (built.containsKey(name)) {
        return Optional.of(name);
      }
      Trees.delete(folder.resolve(name));
    }
    return Optional.empty();
  }
}
