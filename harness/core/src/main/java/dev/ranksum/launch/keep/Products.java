package dev.ranksum.launch.keep;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ranksum.files.FileState;
import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** The folder that a kept build runs in. */
record Products(Path folder) {
  Snapshot read(Snapshot earlier) throws IOException {
    Map<String, FileState> found = new TreeMap<>();
    scan(folder, found);
    return Snapshot.of(folder, found, earlier);
  }

  private void scan(Path parent, Map<String, FileState> found) throws IOException {
    for (Path child : Trees.children(parent)) {
      FileState state = FileState.of(child, NOFOLLOW_LINKS);
      found.put(folder.relativize(child).toString(), state);
      if (state.isFolder()) {
        scan(child, found);
      }
    }
  }

  void clear() throws IOException {
    Trees.delete(folder);
    Files.createDirectories(folder);
  }

  /**
   * Removes what launches have added, and puts back the times, which a copy may have lost.
   *
   * @return a file that is no longer as it was built, if there is one
   */
  Optional<String> restore(Snapshot built) throws IOException {
    Snapshot now = read(built);
    for (String path : now.differences(built)) {
      if (built.has(path)) {
        return Optional.of(path);
      }
      Trees.delete(folder.resolve(path));
    }
    for (String path : built.files().keySet()) {
      if (now.modified(path) != built.modified(path)) {
        Files.setLastModifiedTime(
            folder.resolve(path), FileTime.from(built.modified(path), TimeUnit.NANOSECONDS));
      }
    }
    Files.createDirectories(folder);
    return Optional.empty();
  }
}
