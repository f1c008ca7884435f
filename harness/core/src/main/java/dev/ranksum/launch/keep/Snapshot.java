package dev.ranksum.launch.keep;

import dev.ranksum.files.FileState;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some files at one moment, by their paths beneath a folder. */
record Snapshot(Map<String, Entry> files) {
  static final Snapshot EMPTY = new Snapshot(Map.of());

  /**
   * One file, link or folder.
   *
   * @param modified in nanoseconds
   * @param stamp changes with every write
   * @param settled whether an equal stamp proves an equal content
   */
  record Entry(String content, long modified, String stamp, boolean settled) {}

  /** Reads only the files that may differ from those of an earlier snapshot. */
  static Snapshot of(Path root, Map<String, FileState> found, Snapshot earlier) throws IOException {
    Map<String, Entry> files = new TreeMap<>();
    for (Map.Entry<String, FileState> file : found.entrySet()) {
      FileState state = file.getValue();
      String stamp = state.inode() + " " + state.size() + " " + nanoseconds(state.changed());
      Entry known = earlier.files.get(file.getKey());
      boolean settled = state.isSettled();
      files.put(
          file.getKey(),
          new Entry(
              known != null && known.settled() && known.stamp().equals(stamp)
                  ? known.content()
                  : content(root.resolve(file.getKey()), state),
              state.isFile() ? nanoseconds(state.modified()) : 0,
              stamp,
              settled));
    }
    return new Snapshot(files);
  }

  private static long nanoseconds(FileTime time) {
    return time.to(TimeUnit.NANOSECONDS);
  }

  private static String content(Path path, FileState state) throws IOException {
    if (state.isLink()) {
      return "link to " + Files.readSymbolicLink(path);
    }
    if (!state.isFile() || !Files.isReadable(path)) {
      return state.isFolder() ? "folder" : "unreadable";
    }
    return Digest.of(path).substring(0, 32) + ((state.mode() & 0100) == 0 ? "" : " executable");
  }

  boolean has(String path) {
    return files.containsKey(path);
  }

  /** In nanoseconds; 0 for what is no file. */
  long modified(String path) {
    Entry entry = files.get(path);
    return entry == null ? 0 : entry.modified();
  }

  /** Equal for a file and its copy. */
  List<String> nameAndContent(String path) {
    Entry entry = files.get(path);
    return List.of(FileKind.nameOf(path), entry == null ? "" : entry.content());
  }

  long lastModified() {
    return files.values().stream().mapToLong(Entry::modified).max().orElse(0);
  }

  /** The paths that only one of two snapshots has, or whose contents differ. */
  List<String> differences(Snapshot other) {
    return differences(other, Entry::content);
  }

  /** As the other, but by some aspect of the files. */
  List<String> differences(Snapshot other, Function<Entry, Object> aspect) {
    return Stream.concat(files.keySet().stream(), other.files.keySet().stream())
        .distinct()
        .filter(path -> !Objects.equals(aspectOf(path, aspect), other.aspectOf(path, aspect)))
        .sorted()
        .toList();
  }

  private @Nullable Object aspectOf(String path, Function<Entry, Object> aspect) {
    Entry entry = files.get(path);
    return entry == null ? null : aspect.apply(entry);
  }
}
