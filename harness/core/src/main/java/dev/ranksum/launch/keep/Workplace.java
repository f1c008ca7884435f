package dev.ranksum.launch.keep;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import java.io.IOException;
import java.nio.file.Path;

/** The host that runs a kept build. Its steps start in the build's folder. */
public interface Workplace {
  /**
   * Paths as the host's steps see them.
   *
   * @param home holds the notes, the compiler cache and the links to it
   */
  record Places(String home, String folder, String sources) {}

  /** Differs between two images; empty where there is none. */
  String image();

  /** Lets the steps see the sources that lie in a folder of this machine. */
  Places enter(Path sources) throws IOException;

  /** Runs a step that reads and writes the notes. The output of the last build stays. */
  Outcome ask(Step step) throws IOException;

  /** Runs a build, and leaves its products, its notes and the cache in the kept folder. */
  Outcome build(Step step) throws IOException;
}
