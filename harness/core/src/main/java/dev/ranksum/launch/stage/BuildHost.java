package dev.ranksum.launch.stage;

import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.model.spec.Case;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Where one revision of a case is built: this machine, a container, or a cluster's login node. */
public interface BuildHost extends Closeable {
  /** Equal for hosts that have the same tools, so that they can share a survey. */
  String identity();

  /** What the runtime itself adds to the versions of the tools. */
  Map<String, String> tools();

  Folders folders();

  RankStarter rankStarter();

  /** Runs a step that needs no files of the case. */
  Outcome ask(Step step) throws IOException;

  /** Begins the build. Closing the host ends all later stages too. */
  SharedBuilds beginBuild() throws IOException;

  /** Goes on from the shared builds to the case's own work folder, and copies the inputs there. */
  StagedFolder stage(List<Case.Input> inputs) throws IOException;
}
