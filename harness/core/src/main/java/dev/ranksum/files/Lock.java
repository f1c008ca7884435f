package dev.ranksum.files;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * A lock between processes, which the system frees when its holder dies. On a file system without
 * locks, a {@link Ticket} stands in.
 */
public final class Lock implements Closeable {
  /**
   * A file lock belongs to the whole process, and closing any channel to the file drops it, so
   * threads queue here first.
   */
  private static final Map<Path, Semaphore> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private final Closeable hold;
  private final Semaphore turn;

  private Lock(Closeable hold, Semaphore turn) {
    this.hold = hold;
    this.turn = turn;
  }

  /** Waits for the lock. */
  public static Lock acquire(Path file) throws IOException {
    Semaphore turn = turnAt(file);
    turn.acquireUninterruptibly();
    return take(file, turn, true).orElseThrow();
  }

  public static Optional<Lock> tryAcquire(Path file) throws IOException {
    Semaphore turn = turnAt(file);
    return turn.tryAcquire() ? take(file, turn, false) : Optional.empty();
  }

  private static Semaphore turnAt(Path file) throws IOException {
    Path folder = Files.createDirectories(requireNonNull(file.getParent())).toRealPath();
    return IN_THIS_PROCESS.computeIfAbsent(
        folder.resolve(file.getFileName()), unused -> new Semaphore(1));
  }

  private static Optional<Lock> take(Path file, Semaphore turn, boolean wait) throws IOException {
    Optional<Closeable> hold = Optional.empty();
    try {
      hold = hold(file, wait);
      return hold.map(held -> new Lock(held, turn));
    } finally {
      if (hold.isEmpty()) {
        turn.release();
      }
    }
  }

  private static Optional<Closeable> hold(Path file, boolean wait) throws IOException {
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    boolean held = false;
    try {
      try {
        held = channel.tryLock() != null;
      } catch (IOException noLocksHere) {
        // Lustre mounted with noflock, or NFS without its lock service.
        return Ticket.draw(file, wait).map(Closeable.class::cast);
      }
      if (!held && wait) {
        held = channel.lock() != null;
      }
      return held ? Optional.of(channel) : Optional.empty();
    } finally {
      if (!held) {
        channel.close();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      hold.close();
    } finally {
      turn.release();
    }
  }
}
