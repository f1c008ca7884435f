package dev.ranksum.launch.keep;

import dev.ranksum.files.Lock;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.model.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;

/**
 * A kept folder while one revision has it. Programs are launched from it, and may load libraries by
 * its path, so nothing else is built there until that revision is done with.
 *
 * @param resumed whether an earlier process of this run had it
 * @param lease differs each time that the folder is taken
 */
public record KeptFolder(
    Path home,
    Lock lock,
    Path sourceRoot,
    Optional<Mirror> mirror,
    Project project,
    boolean resumed,
    UUID lease) {
  /** Names the run whose jobs may use the folder even when no process holds its lock. */
  static final String CLAIM = "claim";

  /** Is there once the revision that has the folder is built. */
  static final String MADE = "made";

  static final String SOURCE = "source";

  /** Where the build runs. */
  public Path path() {
    return home.resolve("build");
  }

  /** What Ranksum and its scripts write for each other. */
  public Path notes() {
    return home.resolve("notes");
  }

  /** The folder of ccache. */
  public Path cache() {
    return home.resolve("cache");
  }

  /**
   * Runs the build, unless the folder is proven to hold its result.
   *
   * @param step the build, for the folder that it takes the sources from
   * @param notes told whether it starts afresh, and why
   */
  public Outcome make(Function<String, Step> step, Workplace host, IOConsumer<String> notes)
      throws IOException {
    Path made = home.resolve(MADE);
    // Jobs of a run that is being resumed may be using the build.
    if (resumed && Files.exists(made)) {
      return Outcome.DONE_BEFORE;
    }
    Outcome outcome = new Rebuild(this, step, host, notes).run();
    if (outcome.succeeded()) {
      if (mirror.isPresent()) {
        mirror.get().returnProducts();
      }
      Files.writeString(made, "");
    }
    return outcome;
  }

  /** Removes the last build, its proof, and whatever it has put beside its folder. */
  void empty() throws IOException {
    Proof.removeFrom(home);
    for (Path child : Trees.children(home)) {
      if (!List.of(cache(), home.resolve(CLAIM), home.resolve(SOURCE)).contains(child)) {
        Trees.delete(child);
      }
    }
    Files.createDirectories(path());
  }

  /** Tells whether a real path lies among the project's reports, and not among the sources. */
  Predicate<String> reports(Path sources) throws IOException {
    String reports = HostScripts.bytesOf(project.reports().toRealPath());
    String own = HostScripts.bytesOf(mirror.map(Mirror::folder).orElse(sources).toRealPath());
    return path ->
        Footprint.isWithin(path, reports)
            && !(Footprint.isWithin(own, reports) && Footprint.isWithin(path, own));
  }

  void release() throws IOException {
    try (lock) {
      Files.deleteIfExists(home.resolve(CLAIM));
    }
  }
}
