package dev.ranksum.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;

/**
 * Lists what Ranksum put in a folder of reports, each file with a checksum. Only such a file is
 * replaced or deleted, and only while it is unchanged. A line of version 0.1 has no checksum.
 */
public final class Manifest {
  /** Fields can have gigabytes. With the size, their beginning tells them apart. */
  private static final int MOST_BYTES = 16 << 20;

  private final Path folder;
  private final Path file;
  private final Owned owned;
  private final Set<String> lines = new LinkedHashSet<>();
  private final Set<String> names = new LinkedHashSet<>();

  /** Reads the list of that name in a folder, if there is one. */
  public Manifest(Path folder, String name) throws IOException {
    this.folder = folder;
    file = folder.resolve(name);
    owned = new Owned(folder);
    if (Files.isRegularFile(file)) {
      adopt(Text.read(file).lines().toList());
    }
  }

  /** Takes files for Ranksum's own on other evidence than the list. */
  public void adopt(Collection<String> more) {
    lines.addAll(more);
    more.forEach(line -> names.add(line.replaceFirst("\t.*", "")));
  }

  /** The first of some names that a file or a link of somebody else has. */
  public Optional<Path> firstTaken(Collection<String> wanted) {
    return wanted.stream()
        .filter(name -> !names.contains(name))
        .map(folder::resolve)
        .filter(path -> Files.isSymbolicLink(path) || Files.isRegularFile(path))
        .findFirst();
  }

  /**
   * Replaces the listed files by those of a draft, each at one stroke and in the given order.
   * Whatever else is in the way is renamed to {@code NAME.kept-1}.
   *
   * @param fresh relative to both folders
   * @param unchanging those that may share their bytes with the draft's
   */
  public void replaceBy(Path draft, List<String> fresh, Predicate<String> unchanging)
      throws IOException {
    Map<String, String> written = new LinkedHashMap<>();
    for (String name : fresh) {
      written.put(name, lineOf(name, draft.resolve(name)));
    }
    for (String name : names) {
      if (!written.containsKey(name)
          && owned.delete(folder.resolve(name), old -> isListed(name, old))) {
        tidyUp(name);
      }
    }
    // After a crash, the files of both reports are then listed.
    lines.addAll(written.values());
    AtomicFile.write(file, String.join("\n", lines) + "\n");
    for (String name : fresh) {
      makeRoom(name);
      if (unchanging.test(name)) {
        Trees.share(draft.resolve(name), folder.resolve(name));
      } else {
        AtomicFile.copy(draft.resolve(name), folder.resolve(name));
      }
    }
    AtomicFile.write(file, String.join("\n", written.values()) + "\n");
  }

  private boolean isListed(String name, Path path) throws IOException {
    return Files.isRegularFile(path, NOFOLLOW_LINKS)
        && (lines.contains(name) || lines.contains(lineOf(name, path)));
  }

  private void makeRoom(String name) throws IOException {
    Path target = folder.resolve(name);
    Path path = folder;
    for (Path part : Path.of(name)) {
      path = path.resolve(part);
      if (Files.exists(path, NOFOLLOW_LINKS)
          && !(path.equals(target)
              ? isListed(name, path)
              : Files.isDirectory(path, NOFOLLOW_LINKS))) {
        setAside(path);
      }
    }
    Files.createDirectories(requireNonNull(target.getParent()));
  }

  private static void setAside(Path path) throws IOException {
    int number = 1;
    while (Files.exists(Path.of(path + ".kept-" + number), NOFOLLOW_LINKS)) {
      number++;
    }
    Files.move(path, Path.of(path + ".kept-" + number));
  }

  private void tidyUp(String name) throws IOException {
    for (Path up = Path.of(name).getParent(); up != null; up = up.getParent()) {
      owned.deleteIfEmpty(folder.resolve(up));
    }
  }

  private static String lineOf(String name, Path path) throws IOException {
    CRC32C sum = new CRC32C();
    try (InputStream in = new CheckedInputStream(Files.newInputStream(path), sum)) {
      IOUtils.copyLarge(in, OutputStream.nullOutputStream(), 0, MOST_BYTES);
    }
    return name + "\t" + Files.size(path) + " " + Long.toHexString(sum.getValue());
  }
}
