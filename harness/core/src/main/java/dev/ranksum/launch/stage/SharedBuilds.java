package dev.ranksum.launch.stage;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.util.List;

/** A host while it gets the builds that a case shares with others. */
public interface SharedBuilds {
  /** Runs a shared build in its own folder, and keeps the result for hosts of the same identity. */
  Outcome make(String build, Step step) throws IOException;

  /** Brings in a shared build that another host made. */
  void use(String build) throws IOException;

  /** Goes on to the case's own work folder, and copies the inputs there. */
  StagedFolder stage(List<Case.Input> inputs) throws IOException;
}
