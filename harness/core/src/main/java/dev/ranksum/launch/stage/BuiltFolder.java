package dev.ranksum.launch.stage;

import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.util.List;

/** A work folder as the build left it. */
public interface BuiltFolder {
  /**
   * Fixes the state in which every launch finds the folder.
   *
   * @param additions files that the launches need and the build must not see
   * @param tasks all that may be launched; a batch job must know that before it is submitted
   */
  ReadyFolder ready(List<Case.Input> additions, List<Task> tasks) throws IOException;
}
