package dev.ranksum.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Map;

/**
 * What the file system tells of a file without its being read.
 *
 * @param mode its type and permissions
 * @param changed the time of the last change of any kind, which no program can set back
 */
public record FileState(int mode, long inode, long size, FileTime modified, FileTime changed) {
  private static final int TYPE = 0170000;
  private static final Duration FINE_TICK = Duration.ofMillis(20);
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  public static FileState of(Path path, LinkOption... links) throws IOException {
    Map<String, Object> read =
        Files.readAttributes(path, "unix:mode,ino,size,lastModifiedTime,ctime", links);
    return new FileState(
        (Integer) requireNonNull(read.get("mode")),
        (Long) requireNonNull(read.get("ino")),
        (Long) requireNonNull(read.get("size")),
        (FileTime) requireNonNull(read.get("lastModifiedTime")),
        (FileTime) requireNonNull(read.get("ctime")));
  }

  public boolean isFolder() {
    return (mode & TYPE) == 0040000;
  }

  public boolean isFile() {
    return (mode & TYPE) == 0100000;
  }

  public boolean isLink() {
    return (mode & TYPE) == 0120000;
  }

  public int permissions() {
    return mode & ~TYPE;
  }

  /**
   * Whether the next change is sure to alter this state. A file system's clock moves in ticks, and
   * a second change within one tick leaves the times as they are.
   */
  public boolean isSettled() {
    Instant last = changed.toInstant();
    return last.plus(last.get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : FINE_TICK)
        .isBefore(Instant.now());
  }

  public static void setPermissions(Path path, int permissions) throws IOException {
    Files.setAttribute(path, "unix:mode", permissions);
  }
}
