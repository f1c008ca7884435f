package dev.ranksum.distribution;

import static org.apache.commons.compress.archivers.zip.UnixStat.FILE_FLAG;

import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * A folder with Ranksum and its own Java. It is laid out like {@code /usr/local}, so that a wheel
 * can put the same files into Python's prefix.
 */
record Bundle(Path root) {
  /** Turns the folder of the archive without Java into a bundle. */
  static Bundle from(Path root, Jdk jdk) throws IOException {
    Bundle bundle = new Bundle(root);
    Trees.delete(bundle.own());
    Files.createDirectories(bundle.own().getParent());
    Files.move(root.resolve("lib"), bundle.own());
    jdk.link(bundle.jar(), bundle.runtime());
    return bundle;
  }

  /** A link counts as the file that it leads to, since a wheel can hold none. */
  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.filter(path -> !Files.isDirectory(path)).sorted().toList();
    }
  }

  /** Every user may read a file, whatever the umask of the build was. */
  static int mode(Path file) {
    return FILE_FLAG | (Files.isExecutable(file) ? 0755 : 0644);
  }

  /** Measures what it needs, and leaves that for the launcher to tell where Java does not start. */
  Needs noteNeeds(String processor) throws IOException {
    Needs needs = Needs.of(runtime(), jar());
    Files.writeString(own().resolve("needs"), processor + " with " + needs.inWords() + "\n");
    return needs;
  }

  /** Writes {@code NAME.tar.gz}, which unpacks into the folder {@code NAME}. */
  Path writeArchive(Path folder, String name) throws IOException {
    Path archive = folder.resolve(name + ".tar.gz");
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive), 1 << 16))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Path file : files(root)) {
        TarArchiveEntry entry = new TarArchiveEntry(name + "/" + root.relativize(file));
        entry.setSize(Files.size(file));
        entry.setMode(mode(file));
        entry.setModTime(Files.getLastModifiedTime(file).toInstant().getEpochSecond() * 1000);
        tar.putArchiveEntry(entry);
        Files.copy(file, tar);
        tar.closeArchiveEntry();
      }
    }
    return archive;
  }

  private Path own() {
    return root.resolve("libexec/ranksum");
  }

  private Path jar() {
    return own().resolve("ranksum.jar");
  }

  private Path runtime() {
    return own().resolve("runtime");
  }
}
