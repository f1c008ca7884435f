package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ranksum.files.FileState;
import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** The folder that a kept build runs in. */
record Products(Path folder) {
  /** Where compilers, CMake and Ninja list the files that they have used. */
  private static final Pattern LISTS =
      Pattern.compile(".+\\.d|\\.ninja_deps|CMakeCache\\.txt|Makefile\\.cmake|link\\.txt");

  private static final Pattern ABSOLUTE_PATH = Pattern.compile("(?<![\\w./+-])/[\\w./+@-]+");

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

  /** The absolute paths that the build system has noted. */
  Set<String> filesUsed(Snapshot products) throws IOException {
    Set<String> paths = new HashSet<>();
    for (String product : products.files().keySet()) {
      Path file = folder.resolve(product);
      if (LISTS.matcher(FileKind.nameOf(product)).matches() && Files.isRegularFile(file)) {
        ABSOLUTE_PATH
            .matcher(Files.readString(file, ISO_8859_1))
            .results()
            .forEach(path -> paths.add(path.group()));
      }
    }
    return paths;
  }
}
