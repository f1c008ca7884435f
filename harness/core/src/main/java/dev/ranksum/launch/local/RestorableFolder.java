package dev.ranksum.launch.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.ranksum.files.FileState;
import dev.ranksum.files.TreeState;
import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A work folder on this machine that can be put back as the build left it, at the cost of one look
 * at each file and a copy of what a launch changed.
 */
final class RestorableFolder {
  private static final int OWNER_MAY_LOOK = 0500;
  private static final int OWNER_MAY_ALL = 0700;

  private final Path work;
  private final Path spare;
  private final CopiedInputs inputs;
  private final Map<Path, FileState> built;
  private final Set<Path> spared = new HashSet<>();
  private boolean used;

  /** The folder since the last launch; null until it is needed. */
  private @Nullable Map<Path, FileState> seen;

  /**
   * Notes the folder's state.
   *
   * @param spare where to keep what cannot be had from the inputs' origins, if {@code restorable}
   */
  RestorableFolder(Path work, CopiedInputs inputs, Path spare, boolean restorable)
      throws IOException {
    this.work = work;
    this.spare = spare;
    this.inputs = inputs;
    built = scan();
    for (Map.Entry<Path, FileState> entry : built.entrySet()) {
      Path path = entry.getKey();
      if (restorable && !entry.getValue().isFolder() && !inputs.canRenew(path, entry.getValue())) {
        keepSpare(path);
      }
    }
    if (restorable) {
      inputs.awaitTickAfter(built.values());
    }
  }

  /** The files that are new or have been written to since the build. */
  Stream<Path> written() throws IOException {
    return TreeState.differing(built, seen(), RestorableFolder::hasOldContent).stream()
        .filter(seen()::containsKey)
        .filter(Files::isRegularFile);
  }

  /** A {@code chmod} must not pass an old output off as the launch's. */
  private static boolean hasOldContent(FileState old, FileState now) {
    return now.inode() == old.inode()
        && now.size() == old.size()
        && now.modified().equals(old.modified());
  }

  /** Something other than a launch is about to run in the folder. */
  void mayChange() {
    seen = null;
  }

  /** Undoes what the launch before did, if there was one. */
  void beforeLaunch() throws IOException {
    if (used) {
      restore(seen());
    }
    used = true;
    seen = null;
  }

  private void restore(Map<Path, FileState> now) throws IOException {
    Files.createDirectories(work);
    List<Path> differing = TreeState.differing(built, now, RestorableFolder::stays);
    for (Path path : differing) {
      if (isFolder(now.get(path)) && isFolder(built.get(path))) {
        FileState.setPermissions(path, OWNER_MAY_ALL);
      } else if (now.containsKey(path)) {
        Trees.delete(path);
      }
    }
    List<FileState> renewed = new ArrayList<>();
    Deque<Path> folders = new ArrayDeque<>();
    for (Path path : differing) {
      FileState old = built.get(path);
      if (isFolder(old)) {
        folders.push(Files.createDirectories(path));
      } else if (old != null) {
        renew(path, old);
        FileState fresh = FileState.of(path, NOFOLLOW_LINKS);
        built.put(path, fresh);
        renewed.add(fresh);
      }
    }
    for (Path folder : folders) {
      FileState.setPermissions(folder, requireNonNull(built.get(folder)).permissions());
    }
    inputs.awaitTickAfter(renewed);
  }

  private static boolean isFolder(@Nullable FileState state) {
    return state != null && state.isFolder();
  }

  /** A folder's times change with what it holds, which is compared by itself. */
  private static boolean stays(FileState old, FileState now) {
    return old.isFolder() ? old.mode() == now.mode() : old.equals(now);
  }

  private void renew(Path path, FileState old) throws IOException {
    if (spared.contains(path)) {
      duplicate(spare.resolve(work.relativize(path)), path);
    } else {
      inputs.renew(path);
      FileState.setPermissions(path, old.permissions());
      Files.setLastModifiedTime(path, old.modified());
      // What one launch changes, the next will too.
      keepSpare(path);
    }
  }

  private void keepSpare(Path path) throws IOException {
    Path copy = spare.resolve(work.relativize(path));
    Path folder = requireNonNull(copy.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    duplicate(path, copy);
    spared.add(path);
  }

  private Map<Path, FileState> seen() throws IOException {
    if (seen == null) {
      seen = scan();
    }
    return seen;
  }

  private Map<Path, FileState> scan() throws IOException {
    return TreeState.list(
        work,
        (folder, state) -> {
          if ((state.mode() & OWNER_MAY_LOOK) != OWNER_MAY_LOOK) {
            FileState.setPermissions(folder, state.permissions() | OWNER_MAY_LOOK);
          }
          return true;
        });
  }

  private static void duplicate(Path from, Path to) throws IOException {
    Files.copy(from, to, NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
  }
}
