package dev.ranksum.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Lists a tree, notes what its files are at one moment, and tells what differs at another. */
public final class TreeState {
  private TreeState() {}

  /**
   * One file, link or folder, in a form that can be stored.
   *
   * @param content such as its hash; empty if it was not read
   * @param stamp a text that changes when it is written; empty while that is not sure
   */
  public record Entry(String content, String stamp) {
    /** Reads the content only if the stamp is not that of an earlier entry. */
    public static Entry of(String stamp, @Nullable Entry earlier, IOSupplier<String> content)
        throws IOException {
      return earlier != null && earlier.isSameAs(new Entry("", stamp))
          ? earlier
          : new Entry(content.get(), stamp);
    }

    /** Only an equal stamp or an equal content proves it. */
    public boolean isSameAs(Entry other) {
      return (!stamp.isEmpty() && stamp.equals(other.stamp))
          || (!content.isEmpty() && content.equals(other.content));
    }
  }

  /** Says whether to list what a folder holds. */
  public interface Descent {
    boolean enters(Path folder, FileState state) throws IOException;
  }

  /** All that lies beneath a folder, parents before their children. No link is followed. */
  public static Map<Path, FileState> list(Path folder, Descent descent) throws IOException {
    Map<Path, FileState> states = new LinkedHashMap<>();
    if (Files.isDirectory(folder)) {
      list(folder, descent, states);
    }
    return states;
  }

  private static void list(Path folder, Descent descent, Map<Path, FileState> states)
      throws IOException {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        FileState state = FileState.of(child, NOFOLLOW_LINKS);
        states.put(child, state);
        if (state.isFolder() && descent.enters(child, state)) {
          list(child, descent, states);
        }
      }
    }
  }

  /** A file's hash or a link's target; empty for anything else, and for what may not be read. */
  public static String content(Path path, FileState state) throws IOException {
    if (state.isLink()) {
      return Files.readSymbolicLink(path).toString();
    }
    return state.isFile() && Files.isReadable(path) ? Digest.of(path) : "";
  }

  /** One hash of the names and contents of some files. Baselines store it, so it must stay. */
  public static String content(Path root, List<Path> files) throws IOException {
    MessageDigest digest = Digest.start();
    for (Path file : files.stream().sorted().toList()) {
      digest.update((root.relativize(file) + "\0" + Files.size(file) + "\0").getBytes(UTF_8));
      Digest.add(file, digest);
    }
    return Digest.finish(digest);
  }

  /** What has changed or is gone, in the earlier order, and then what was added. */
  public static <K, V> List<K> differing(Map<K, V> before, Map<K, V> now, BiPredicate<V, V> same) {
    List<K> differing = new ArrayList<>();
    before.forEach(
        (name, old) -> {
          V found = now.get(name);
          if (found == null || !same.test(old, found)) {
            differing.add(name);
          }
        });
    now.keySet().stream().filter(name -> !before.containsKey(name)).forEach(differing::add);
    return differing;
  }
}
