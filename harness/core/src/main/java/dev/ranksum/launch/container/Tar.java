package dev.ranksum.launch.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.files.FileState;
import dev.ranksum.files.Trees;
import dev.ranksum.model.spec.Case;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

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

  /** Writes a build's folder under the name {@code prefix}, with its links, modes and times. */
  static void packAsItIs(Path folder, String prefix, Path archive) throws IOException {
    try (TarArchiveOutputStream tar = create(archive);
        Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.toList()) {
        FileState state = FileState.of(path, LinkOption.NOFOLLOW_LINKS);
        String name = Path.of(prefix).resolve(folder.relativize(path)).toString();
        TarArchiveEntry entry =
            state.isLink()
                ? new TarArchiveEntry(name, TarConstants.LF_SYMLINK)
                : new TarArchiveEntry(state.isFolder() ? name + "/" : name);
        entry.setMode(state.mode());
        entry.setModTime(state.modified());
        entry.setSize(state.isFile() ? state.size() : 0);
        if (state.isLink()) {
          entry.setLinkName(Files.readSymbolicLink(path).toString());
        }
        tar.putArchiveEntry(entry);
        if (state.isFile()) {
          Files.copy(path, tar);
        }
        tar.closeArchiveEntry();
      }
    }
  }

  /**
   * Unpacks the archive of one folder as the new {@code folder}, with its links, modes and times.
   */
  static void unpackAsItIs(Path archive, Path folder) throws IOException {
    // Links come last, so that nothing is written through one.
    Map<Path, Path> links = new HashMap<>();
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(
            new BufferedInputStream(Files.newInputStream(archive)), UTF_8.name())) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path target = beneath(folder, entry.getName());
        Files.createDirectories(entry.isDirectory() ? target : requireNonNull(target.getParent()));
        if (entry.isSymbolicLink()) {
          links.put(target, Path.of(entry.getLinkName()));
        } else if (entry.isLink()) {
          Files.copy(
              beneath(folder, entry.getLinkName()), target, StandardCopyOption.COPY_ATTRIBUTES);
        } else if (entry.isFile()) {
          Files.copy(tar, target);
          FileState.setPermissions(target, (entry.getMode() & 0755) | 0400);
          Files.setLastModifiedTime(target, entry.getLastModifiedTime());
        }
      }
    }
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Files.createSymbolicLink(link.getKey(), link.getValue());
    }
  }

  private static Path beneath(Path folder, String name) throws IOException {
    Path target = folder.resolve(name.replaceFirst("^/?[^/]*/?", "")).normalize();
    if (!target.startsWith(folder)) {
      throw new IOException(name + ": it leads out of the build's folder");
    }
    return target;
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
