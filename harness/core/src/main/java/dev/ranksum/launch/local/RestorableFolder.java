package dev.ranksum.launch.local;

import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A work folder on this machine that can be put back as the build left it, at the cost of what a
 * launch changed.
 */
final class RestorableFolder {
  private record State(boolean folder, long size, FileTime modified, @Nullable Object inode) {}

  private final Path work;
  private final Path copy;
  private final Map<Path, State> built;
  private boolean used;

  /**
   * Notes the folder's state.
   *
   * @param copy where to keep its content, if {@code restorable}
   */
  RestorableFolder(Path work, Path copy, boolean restorable) throws IOException {
    this.work = work;
    this.copy = copy;
    built = scan();
    if (restorable) {
      Files.createDirectories(copy);
      for (Path path : built.keySet()) {
        duplicate(path, copy.resolve(work.relativize(path)));
      }
    }
  }

  /** The files that are new or changed since the build. */
  Stream<Path> written() throws IOException {
    return scan().entrySet().stream()
        .filter(entry -> !entry.getValue().equals(built.get(entry.getKey())))
        .map(Map.Entry::getKey)
        .filter(Files::isRegularFile);
  }

  /** Undoes what the launch before did, if there was one. */
  void beforeLaunch() throws IOException {
    if (used) {
      restore();
    }
    used = true;
  }

  private void restore() throws IOException {
    Files.createDirectories(work);
    Map<Path, State> now = scan();
    for (Map.Entry<Path, State> entry : now.entrySet()) {
      if (!entry.getValue().equals(built.get(entry.getKey()))) {
        Trees.delete(entry.getKey());
      }
    }
    for (Map.Entry<Path, State> entry : built.entrySet()) {
      Path path = entry.getKey();
      if (!entry.getValue().equals(now.get(path))) {
        duplicate(copy.resolve(work.relativize(path)), path);
        entry.setValue(state(path));
      }
    }
  }

  /** Parents come before their children. */
  private Map<Path, State> scan() throws IOException {
    Map<Path, State> states = new LinkedHashMap<>();
    scan(work, states);
    return states;
  }

  private static void scan(Path folder, Map<Path, State> states) throws IOException {
    for (Path child : Trees.children(folder)) {
      State state = state(child);
      states.put(child, state);
      if (state.folder()) {
        scan(child, states);
      }
    }
  }

  private static State state(Path path) throws IOException {
    BasicFileAttributes file =
        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    return file.isDirectory()
        ? new State(true, 0, FileTime.fromMillis(0), null)
        : new State(false, file.size(), file.lastModifiedTime(), file.fileKey());
  }

  private static void duplicate(Path from, Path to) throws IOException {
    Files.copy(from, to, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
  }
}
