package dev.ranksum.launch.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Trees;
import dev.ranksum.model.spec.Case;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * Carries files into and out of a container as streams, since a bind mount would leave files that
 * root owns.
 */
final class Tar {
  private static final int EXECUTABLE = 0100755;
  private static final int PLAIN = 0100644;

  private Tar() {}

  /** Writes the inputs, with all that is in them, beneath {@code prefix}. */
  static void pack(List<Case.Input> inputs, String prefix, Path archive) throws IOException {
    try (TarArchiveOutputStream tar = create(archive)) {
      tar.putArchiveEntry(new TarArchiveEntry(prefix + "/"));
      tar.closeArchiveEntry();
      for (Case.Input input : inputs) {
        add(tar, input.source(), prefix + "/" + input.target());
      }
    }
  }

  private static TarArchiveOutputStream create(Path archive) throws IOException {
    TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new BufferedOutputStream(Files.newOutputStream(archive)), UTF_8.name());
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
    return tar;
  }

  private static void add(TarArchiveOutputStream tar, Path source, String name) throws IOException {
    if (Files.isDirectory(source)) {
      tar.putArchiveEntry(new TarArchiveEntry(name + "/"));
      tar.closeArchiveEntry();
      for (Path child : Trees.children(source)) {
        add(tar, child, name + "/" + child.getFileName());
      }
    } else if (Files.isRegularFile(source)) {
      TarArchiveEntry entry = new TarArchiveEntry(name);
      entry.setSize(Files.size(source));
      entry.setMode(Files.isExecutable(source) ? EXECUTABLE : PLAIN);
      entry.setModTime(Files.getLastModifiedTime(source));
      tar.putArchiveEntry(entry);
      Files.copy(source, tar);
      tar.closeArchiveEntry();
    }
  }

  /**
   * Unpacks plain files and folders. Links, and names that lead out of the folder, are left out.
   */
  static void unpack(InputStream archive, Path folder) throws IOException {
    TarArchiveInputStream tar =
        new TarArchiveInputStream(new BufferedInputStream(archive), UTF_8.name());
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      Path target = folder.resolve(entry.getName()).normalize();
      if (!target.startsWith(folder) || entry.isSymbolicLink() || entry.isLink()) {
        continue;
      }
      Files.createDirectories(entry.isDirectory() ? target : requireNonNull(target.getParent()));
      if (entry.isFile()) {
        Files.copy(tar, target, StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
