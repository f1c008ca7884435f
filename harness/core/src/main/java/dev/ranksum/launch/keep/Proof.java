package dev.ranksum.launch.keep;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.TreeState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What went into the last build of a kept folder, and what came out. While there is none, neither
 * the folder nor its compiler cache is believed.
 *
 * @param hashes see {@link PathStates#settledHashes}
 * @param doubt why the build must not be used again; empty if it may
 */
record Proof(
    Conditions conditions,
    Map<String, Input> inputs,
    Map<String, String> hashes,
    Map<String, TreeState.Entry> products,
    String doubt) {
  private static final String FILE = "proof.json";
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

  /** Empty too if it is damaged, or another release's. */
  static Optional<Proof> in(Path home) {
    try {
      return Optional.ofNullable(JSON.readValue(home.resolve(FILE).toFile(), Proof.class));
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

  Map<String, Set<Input.Aspect>> aspects() {
    Map<String, Set<Input.Aspect>> aspects = new TreeMap<>();
    inputs.forEach((path, input) -> aspects.put(path, input.aspects()));
    return aspects;
  }
}
