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

/** A lock between processes, which the system frees when its holder dies. */
public final class Lock implements Closeable {
  /**
   * A file lock belongs to the whole process, and closing any channel to the file drops it, so
   * threads queue here first.
   */
  private static final Map<Path, Semaphore> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private final FileChannel channel;
  private final Semaphore turn;

  private Lock(FileChannel channel, Semaphore turn) {
    this.channel = channel;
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
    boolean held = false;
    FileChannel channel = null;
    try {
      channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      held = (wait ? channel.lock() : channel.tryLock()) != null;
      return held ? Optional.of(new Lock(channel, turn)) : Optional.empty();
    } finally {
      if (!held) {
        if (channel != null) {
          channel.close();
        }
        turn.release();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      turn.release();
    }
  }
}
