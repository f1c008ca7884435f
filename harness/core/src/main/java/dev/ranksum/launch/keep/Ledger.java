package dev.ranksum.launch.keep;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.files.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What went into a kept folder, and what came out. It exists only while the folder holds a build
 * that has succeeded.
 *
 * @param conditions a hash for each of the command, the tools and the variables, by its name in the
 *     log
 * @param strays the files that the build itself writes among the sources
 * @param generated see {@link Generated}
 * @param outside a stamp for each other file or folder that the build is seen to use
 * @param doubt why the folder must not be built on; empty if nothing is known against it
 */
record Ledger(
    Map<String, String> conditions,
    Snapshot sources,
    Set<String> strays,
    Snapshot products,
    Set<String> generated,
    Map<String, String> outside,
    String doubt) {
  private static final String FILE = "ledger.json";
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /** Empty too if it is damaged, or another release's. */
  static Optional<Ledger> in(Path home) {
    try {
      return Optional.ofNullable(JSON.readValue(home.resolve(FILE).toFile(), Ledger.class));
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  static void removeFrom(Path home) throws IOException {
    Files.deleteIfExists(home.resolve(FILE));
  }

  void writeTo(Path home) throws IOException {
    AtomicFile.write(home.resolve(FILE), JSON.writeValueAsString(this));
  }
}
