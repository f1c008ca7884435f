package dev.ranksum.launch.stage;

import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.nio.file.Path;

/** A kind of place where cases run. One instance serves one run. */
public interface CaseRuntime extends AutoCloseable {
  /**
   * Opens a host for one revision of a case.
   *
   * @param scratch a folder on this machine that is the case's own; it need not exist yet
   * @throws CaseFailure if the runtime cannot be had
   */
  BuildHost open(Case wanted, Path scratch) throws IOException;

  /** Ends whatever is running, from another thread, and starts nothing more. */
  void cancel();

  @Override
  void close() throws IOException;
}
