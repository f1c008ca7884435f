package dev.ranksum.experiment;

import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Deletes the folder of one case while the next begins. Threads may share it. */
final class FolderDeleter implements AutoCloseable {
  private final Path bin;
  private final ExecutorService worker = Executors.newSingleThreadExecutor();
  private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

  /** A folder is first moved to {@code bin}, so that its own path is free at once. */
  FolderDeleter(Path bin) {
    this.bin = bin;
  }

  synchronized void discard(Path folder) {
    await();
    try {
      Files.move(folder, bin);
      last = CompletableFuture.runAsync(() -> Trees.discard(bin), worker);
    } catch (IOException binNotEmptied) {
      Trees.discard(folder);
    }
  }

  /** Returns once nothing is being deleted. */
  synchronized void await() {
    last.join();
  }

  @Override
  public void close() {
    await();
    worker.shutdown();
  }
}
