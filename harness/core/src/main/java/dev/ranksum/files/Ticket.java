package dev.ranksum.files;

import static java.util.Objects.requireNonNull;

import dev.ranksum.text.Digest;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A lock made of files. Each contender puts a file of its own beside the lock's, and holds the lock
 * if it then sees no other. No name is used twice, so anyone may remove the file of a dead holder.
 */
final class Ticket implements Closeable {
  /**
   * How long a ticket holds without renewal. Only this shows the death of another host's process.
   */
  static final Duration LEASE = Duration.ofMinutes(5);

  private static final Duration RENEWAL = Duration.ofSeconds(20);
  private static final String HOST = host();

  private final Path own;
  private final Timer renewal = new Timer("ranksum-lock", true);

  private Ticket(Path own) {
    this.own = own;
    renewal.schedule(
        new TimerTask() {
          @Override
          public void run() {
            renew();
          }
        },
        RENEWAL.toMillis(),
        RENEWAL.toMillis());
  }

  /** Empty if another holds the lock, and the caller does not want to wait. */
  static Optional<Ticket> draw(Path lock, boolean wait) throws IOException {
    while (true) {
      Path own =
          lock.resolveSibling(
              String.join(
                  ".",
                  String.valueOf(lock.getFileName()),
                  HOST,
                  Long.toString(ProcessHandle.current().pid()),
                  UUID.randomUUID().toString()));
      Files.createFile(own);
      boolean alone = false;
      try {
        alone = isAlone(own, lock);
      } finally {
        if (!alone) {
          Files.deleteIfExists(own);
        }
      }
      if (alone || !wait) {
        return alone ? Optional.of(new Ticket(own)) : Optional.empty();
      }
      try {
        // At random, or two contenders would meet again and again.
        Thread.sleep(ThreadLocalRandom.current().nextLong(20, 200));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException(lock + ": the wait for it was interrupted");
      }
    }
  }

  private static boolean isAlone(Path own, Path lock) throws IOException {
    Pattern tickets =
        Pattern.compile(Pattern.quote(lock.getFileName() + ".") + "(\\w+)\\.(\\d{1,18})\\.[\\w-]+");
    // Both times are by the file system's clock, which need not be this host's.
    Instant expired = Files.getLastModifiedTime(own).toInstant().minus(LEASE);
    for (Path other : Trees.children(requireNonNull(lock.getParent()))) {
      Matcher name = tickets.matcher(String.valueOf(other.getFileName()));
      if (other.equals(own) || !name.matches()) {
        continue;
      }
      boolean dead =
          name.group(1).equals(HOST) && ProcessHandle.of(Long.parseLong(name.group(2))).isEmpty();
      try {
        if (!dead && Files.getLastModifiedTime(other).toInstant().isAfter(expired)) {
          return false;
        }
        Files.delete(other);
      } catch (NoSuchFileException givenBack) {
        // It stands in nobody's way.
      }
    }
    return true;
  }

  /** Equal for processes that see each other's ids, which two containers of one host do not. */
  private static String host() {
    String identity;
    try {
      identity =
          Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
              + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
    } catch (IOException notLinux) {
      identity = UUID.randomUUID().toString();
    }
    return Digest.of(identity).substring(0, 12);
  }

  private void renew() {
    try {
      Files.writeString(own, "\n", StandardOpenOption.WRITE);
    } catch (IOException notNow) {
      // The lease outlasts many attempts.
    }
  }

  @Override
  public void close() throws IOException {
    renewal.cancel();
    Files.deleteIfExists(own);
  }
}
