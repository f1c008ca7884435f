package dev.ranksum.experiment.side;

import dev.ranksum.experiment.inspect.Installed;
import dev.ranksum.experiment.reach.ReachFinder;
import dev.ranksum.experiment.side.Launches.Repeater;
import dev.ranksum.launch.Gpus;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.stage.InPlaceFolder;
import dev.ranksum.launch.stage.Nodes;
import dev.ranksum.launch.stage.ReadyFolder;
import dev.ranksum.model.spec.Case;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A side that is built. It is launched through a {@link MachineLease}, or several in a row. */
public final class BuiltSide {

  private final Machine surveyed;
  private final ReadyFolder folder;
  private final Launches launches;
  private final InstalledFiles finder;
  private @Nullable List<Installed> installed;
  private Optional<Gpus> gpus = Optional.empty();

  BuiltSide(Machine surveyed, ReadyFolder folder, Launches launches, InstalledFiles finder) {
    this.finder = finder;

    this.surveyed = surveyed;
    this.folder = folder;
    this.launches = launches;
  }

  public Case wanted() {
    return launches.wanted;
  }

  /** The shell command of one repetition. */
  public String command() {
    return launches.command();
  }

  /** Those of the machine that built it, the image, and the GPUs that it last occupied. */
  public Map<String, String> tools() {
    Map<String, String> tools = new HashMap<>(surveyed.tools());
    tools.putAll(finder.host().tools());
    gpus.ifPresent(found -> tools.putAll(found.tools()));
    return tools;
  }

  /**
   * What it runs and does not build, as far as its command tells. The side must not be closed yet.
   */
  public List<Installed> installed() throws IOException {
    if (installed == null) {
      installed = finder.find();
    }
    return installed;
  }

  /** Does nothing unless it has counted its work. The side must not be closed yet. */
  public void tellWhatItRan(ReachFinder finder) {
    launches
        .executed()
        .ifPresent(code -> finder.add(wanted().id().toString(), code, launches.workbench()));
  }

  /** Adds what the last launch printed to the log. The side must not be closed yet. */
  public void logLastLaunch() throws IOException {
    launches.attempts().logLast();
  }

  /** How each launch failed that was tried again. */
  public List<String> retried() {
    return launches.attempts().retried();
  }

  /** Whether a process that a launch left behind could still have printed. */
  public boolean wasCutOff() {
    return launches.attempts().wasCutOff();
  }

  ReadyFolder folder() {
    return folder;
  }

  Repeater on(Nodes nodes) throws IOException {
    gpus =
        launches
            .findGpus(task -> nodes.launch(folder, task))
            .map(found -> folder instanceof InPlaceFolder ? found : found.asGranted());
    Machine machine = nodes.describe(surveyed);
    return launches
    .new Repeater(
        gpus.map(machine::with).orElse(machine),
        task -> {
          // This is checked at the launch, so that the error names the side that asks for GPUs.
          gpus.ifPresent(found -> found.require(wanted().gpusPerRank()));
          return nodes.launch(folder, task);
        });
  }
}
