package dev.ranksum.launch.stage;

import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.Step;
import dev.ranksum.model.sample.Load;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A folder that is launched where it was built, and so waits for no nodes. */
public record InPlaceFolder(BuildHost host, Task.Launcher launcher) implements ReadyFolder {
  private static final Step IDLE = new Step("", "sleep 0.3", Map.of(), Duration.ofMinutes(1));

  @Override
  public Nodes occupy(List<ReadyFolder> partners) {
    return new Nodes() {
      @Override
      public Machine describe(Machine surveyed) {
        return surveyed;
      }

      @Override
      public Launch launch(ReadyFolder folder, Task task) throws IOException {
        return ((InPlaceFolder) folder).launcher.launch(task);
      }

      @Override
      public Load idleLoad() throws IOException {
        return host.ask(IDLE).load();
      }

      @Override
      public long clock() {
        return System.nanoTime();
      }

      @Override
      public void close() {
        // Nothing was taken that could be given back.
      }
    };
  }
}
