package dev.ranksum.launch.batch;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Numbers the folders of one case's sides and jobs. A resumed run counts alike, and so finds what
 * the process before it left.
 */
final class CaseFolder {
  private final Path path;
  private final AtomicInteger sides = new AtomicInteger();
  private final AtomicInteger jobs = new AtomicInteger();

  CaseFolder(Path path) {
    this.path = path;
  }

  Path path() {
    return path;
  }

  Path nextSide() {
    return path.resolve("side-" + sides.incrementAndGet());
  }

  Path nextJob() {
    return path.resolve("job-" + jobs.incrementAndGet());
  }
}
