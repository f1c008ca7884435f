package dev.ranksum.experiment.side;

import dev.ranksum.launch.Machine;
import dev.ranksum.launch.stage.Nodes;
import dev.ranksum.launch.stage.ReadyFolder;
import dev.ranksum.model.spec.Case;
import java.io.IOException;

/** A side that is built. It is launched through an {@link Occupation}, or several in a row. */
public final class BuiltSide {
  private final Case wanted;
  private final Machine surveyed;
  private final ReadyFolder folder;
  private final Launches launches;

  BuiltSide(Case wanted, Machine surveyed, ReadyFolder folder, Launches launches) {
    this.wanted = wanted;
    this.surveyed = surveyed;
    this.folder = folder;
    this.launches = launches;
  }

  public Case wanted() {
    return wanted;
  }

  /** The shell command of one repetition. */
  public String command() {
    return launches.command();
  }

  /** Adds what the last launch printed to the log. The side must not be closed yet. */
  public void logLastLaunch() throws IOException {
    launches.logLast();
  }

  ReadyFolder folder() {
    return folder;
  }

  Repeater on(Nodes nodes) {
    return new Repeater(
        wanted, nodes.describe(surveyed), launches, task -> nodes.launch(folder, task));
  }
}
