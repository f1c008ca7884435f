package dev.ranksum.experiment.side;

import dev.ranksum.experiment.side.Launches.Repeater;
import dev.ranksum.launch.stage.Nodes;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * A machine while one or two sides hold it; under a scheduler, one allocation. Closing gives the
 * machine back, and the sides can then occupy one again.
 */
public record MachineLease(Nodes nodes, Repeater own, Optional<Repeater> other)
    implements Closeable {
  /** Waits for the machine that {@code own} asks for. Both sides must have the same runtime. */
  public static MachineLease of(BuiltSide own, Optional<BuiltSide> other) throws IOException {
    Nodes nodes = own.folder().occupy(other.map(BuiltSide::folder).stream().toList());
    try {
      return new MachineLease(
          nodes,
          own.on(nodes),
          other.isPresent() ? Optional.of(other.get().on(nodes)) : Optional.empty());
    } catch (IOException | RuntimeException e) {
      nodes.close();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    nodes.close();
  }
}
