package dev.ranksum.experiment.side;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.CaseId;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/**
 * Makes each shared build once for each kind of host, and remembers a failure too. Different builds
 * are made side by side, and the other users of one wait for it.
 */
final class SharedBuildCache {
  private final Map<String, Once> builds = new ConcurrentHashMap<>();
  private final Map<String, String> sources = new ConcurrentHashMap<>();

  /**
   * Makes a build, unless a host with the same key for it has.
   *
   * @param asker the case whose log will hold the build's output
   * @param maker throws {@code CaseFailure} if the build fails
   * @return whether this call made it
   */
  boolean makeOnce(String key, CaseId asker, IORunnable maker) throws IOException {
    return builds.computeIfAbsent(key, unused -> new Once()).make(asker, maker);
  }

  /** Notes the folder that a build takes the sources from. */
  void takesSources(String key, String folder) {
    sources.put(key, folder);
  }

  Optional<String> sourcesOf(String key) {
    return Optional.ofNullable(sources.get(key));
  }

  private static final class Once {
    private boolean made;
    private @Nullable String failure;
    private @Nullable CaseId first;

    synchronized boolean make(CaseId asker, IORunnable maker) throws IOException {
      if (failure != null) {
        throw new CaseFailure(
            failure + (asker.equals(first) ? "" : " (its log is with " + first + ")"));
      }
      if (made) {
        return false;
      }
      try {
        maker.run();
      } catch (CaseFailure e) {
        failure = e.getMessage();
        first = asker;
        throw e;
      }
      made = true;
      return true;
    }
  }
}
