package dev.ranksum.launch.stage;

import java.io.IOException;
import java.util.List;

/** A work folder whose tasks can be launched, once there are nodes for them. */
public interface ReadyFolder {
  /**
   * Waits for the nodes that launches run on. Once those are closed, it may be called again.
   *
   * @param partners folders of the same runtime, whose launches take turns with this folder's
   */
  Nodes occupy(List<ReadyFolder> partners) throws IOException;
}
