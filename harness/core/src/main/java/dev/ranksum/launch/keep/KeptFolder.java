package dev.ranksum.launch.keep;

import dev.ranksum.files.Lock;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.stage.BuildNotes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * A kept folder while one revision has it. Programs are launched from it, and may load libraries by
 * its path, so nothing else is built there until that revision is done with.
 */
public final class KeptFolder {
  /** Names the run whose jobs may use the folder even when no process holds its lock. */
  static final String CLAIM = "claim";

  /** Is there once the revision that has the folder is built. */
  static final String MADE = "made";

  private final String lease = UUID.randomUUID().toString();
  private final Path home;
  private final Lock lock;
  private final Path sourceRoot;
  private final Optional<Mirror> mirror;
  private final Optional<Path> neighbour;
  private final boolean resumed;

  /**
   * Builds nothing yet.
   *
   * @param neighbour the folder that the same build used last
   * @param resumed whether an earlier process of this run had it
   */
  KeptFolder(
      Path home,
      Lock lock,
      Path sourceRoot,
      Optional<Mirror> mirror,
      Optional<Path> neighbour,
      boolean resumed) {
    this.home = home;
    this.lock = lock;
    this.sourceRoot = sourceRoot;
    this.mirror = mirror;
    this.neighbour = neighbour;
    this.resumed = resumed;
  }

  /** Where the build runs. */
  public Path path() {
    return home.resolve("build");
  }

  /** Differs each time that the folder is taken. */
  public String lease() {
    return lease;
  }

  /**
   * Runs the build, on what the folder holds if that is safe.
   *
   * @param step the build, for the folder that it takes the sources from
   * @param notes told whether it starts afresh, and why
   */
  public Outcome make(Function<String, Step> step, Workplace host, BuildNotes notes)
      throws IOException {
    Path made = home.resolve(MADE);
    // Jobs of a run that is being resumed may be using the build.
    if (resumed && Files.exists(made)) {
      return Outcome.DONE_BEFORE;
    }
    Outcome outcome = new Rebuild(this, step.apply("SOURCE_DIR"), host, notes).run(neighbour);
    if (outcome.succeeded()) {
      Files.writeString(made, "");
    }
    return outcome;
  }

  Path home() {
    return home;
  }

  Path sourceRoot() {
    return sourceRoot;
  }

  Optional<Mirror> mirror() {
    return mirror;
  }

  void release() throws IOException {
    try (lock) {
      Files.deleteIfExists(home.resolve(CLAIM));
    }
  }
}
