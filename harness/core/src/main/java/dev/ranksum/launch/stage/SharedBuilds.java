package dev.ranksum.launch.stage;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** A host while it gets the builds that a case shares with others. */
public interface SharedBuilds {
  /** Equal for hosts that can use one another's result of a build. */
  String keyOf(String build);

  /**
   * Runs a shared build in its own folder, and keeps the result for hosts with the same key.
   *
   * @param step the build's step, for the folder that it is to take the sources from
   * @param notes told what becomes of a folder that was kept from an earlier run
   */
  Outcome make(String build, Function<String, Step> step, BuildNotes notes) throws IOException;

  /** Brings in a shared build that another host made. */
  void use(String build) throws IOException;

  /** Goes on to the case's own work folder, and copies the inputs there. */
  StagedFolder stage(List<Case.Input> inputs) throws IOException;
}
