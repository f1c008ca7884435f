package dev.ranksum.experiment.side;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.CaseId;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes each shared build once for each kind of host, and remembers a failure too. */
final class SharedBuildCache {
  /** Makes a build, and throws {@code CaseFailure} if that fails. */
  interface Maker {
    void make() throws IOException;
  }

  /** For each build that was tried, why it failed; empty if it did not. */
  private final Map<List<String>, String> failures = new HashMap<>();

  /**
   * Makes a build, unless a host of the same identity has.
   *
   * @param asker the case whose log will hold the build's output
   * @return whether this call made it
   */
  synchronized boolean makeOnce(String identity, String build, CaseId asker, Maker maker)
      throws IOException {
    List<String> key = List.of(identity, build);
    String failure = failures.get(key);
    if (failure == null) {
      try {
        maker.make();
      } catch (CaseFailure e) {
        failures.put(key, e.getMessage() + " (its log is with " + asker + ")");
        throw e;
      }
      failures.put(key, "");
      return true;
    }
    if (!failure.isEmpty()) {
      throw new CaseFailure(failure);
    }
    return false;
  }
}
