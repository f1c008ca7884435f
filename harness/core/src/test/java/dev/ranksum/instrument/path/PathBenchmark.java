package dev.ranksum.instrument.path;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Prints the seconds that a ring of 8 ranks takes to replay. Arguments: a folder, and the calls.
 */
public final class PathBenchmark {
  private static final int RANKS = 8;

  private PathBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    WrittenJob job = new WrittenJob(RANKS);
    for (long step = 0; step < Long.parseLong(arguments[1]) / 3 / RANKS; step++) {
      for (int rank = 0; rank < RANKS; rank++) {
        job.rank(rank)
            .work(1000 + (step + rank) % RANKS * 100)
            .send((rank + 1) % RANKS, 800)
            .work(50)
            .receive((rank + RANKS - 1) % RANKS, step % 4 == 0)
            .work(50)
            .collective("MPI_Barrier");
        if (step % 10_000 == 0) {
          job.rank(rank).spillInto(Path.of(arguments[0], WrittenJob.stemOf(rank) + "events"));
        }
      }
    }
    LaunchPath launch = job.write(Path.of(arguments[0]), RANKS);
    long start = System.nanoTime();
    launch.sendTo(job, "application", "");
    if (job.path == null) {
      throw new IllegalStateException(job.notes.toString());
    }
    System.out.println((System.nanoTime() - start) / 1e9);
  }
}
