package dev.ranksum.files;

import static java.util.Objects.requireNonNull;

import dev.ranksum.text.NaturalOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Operations on a folder and all that is in it. */
public final class Trees {
  private Trees() {}

  /**
   * Deletes a file or a tree in a folder that Ranksum made to work in, without following links. A
   * path that does not exist is no error. Anywhere else, {@link Owned} deletes.
   */
  public static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      if (!Files.isWritable(path)) {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      }
      for (Path child : children(path)) {
        delete(child);
      }
    }
    Files.deleteIfExists(path);
  }

  /**
   * Deletes a tree that is no longer needed, and gives up in silence at the first failure. A late
   * writer or a network file system can keep a folder from going, and that must not cost the
   * results.
   */
  public static void discard(Path path) {
    try {
      delete(path);
    } catch (IOException | UncheckedIOException stillThere) {
      // Only disk space is lost.
    }
  }

  /** Copies a file, and not a link to it. The copy can be written to. */
  public static void copy(Path file, Path copy) throws IOException {
    Files.createDirectories(requireNonNull(copy.getParent()));
    Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING).toFile().setWritable(true);
  }

  /** Gives a file that never changes a second name, or where the file system cannot, a copy. */
  public static void share(Path source, Path target) throws IOException {
    Files.createDirectories(requireNonNull(target.getParent()));
    if (Files.exists(target) && Files.isSameFile(source, target)) {
      return;
    }
    Files.deleteIfExists(target);
    try {
      Files.createLink(target, source);
    } catch (FileSystemException otherDevice) {
      Files.copy(source, target);
    }
  }

  /** What a folder holds, by name; nothing if there is no such folder. */
  public static List<Path> children(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  /** The files that some entries of a folder are or hold, relative to the folder. */
  public static List<String> names(Path folder, List<String> entries) throws IOException {
    List<String> names = new ArrayList<>();
    for (String entry : entries) {
      if (Files.exists(folder.resolve(entry))) {
        files(folder.resolve(entry), path -> false)
            .forEach(file -> names.add(folder.relativize(file).toString()));
      }
    }
    return names;
  }

  /** The files beneath a folder, in natural order, but for the trees that {@code leftOut} names. */
  public static List<Path> files(Path folder, Predicate<Path> leftOut) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return leftOut.test(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && !leftOut.test(path)) {
              files.add(path);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    files.sort(Comparator.comparing(Path::toString, NaturalOrder::compare));
    return files;
  }
}
