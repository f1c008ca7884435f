package dev.ranksum.launch.keep;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import java.io.IOException;
import java.nio.file.Path;

/** The host that runs a kept build. The folders that it is given are this machine's. */
public interface Workplace {
  /** Differs between two images; empty where there is none. */
  String image() throws IOException;

  /** Whether the build sees this machine's files outside the project. */
  boolean sharesFiles();

  /** Runs a step that needs no files. */
  Outcome ask(Step step) throws IOException;

  /** Runs the build on what {@code folder} holds, and leaves the result there. */
  Outcome build(Path sources, Path folder) throws IOException;
}
