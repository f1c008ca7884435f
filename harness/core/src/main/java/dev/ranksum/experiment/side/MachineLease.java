package dev.ranksum.experiment.side;

import dev.ranksum.launch.stage.Nodes;
import dev.ranksum.model.sample.Load;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/**
 * A machine while one or two sides hold it; under a scheduler, one allocation. Closing gives the
 * machine back, and the sides can then occupy one again.
 */
public final class MachineLease implements Closeable {
  private final Nodes nodes;
  private final Repeater own;
  private final Optional<Repeater> other;

  private MachineLease(BuiltSide own, Optional<BuiltSide> other) throws IOException {
    nodes = own.folder().occupy(other.map(BuiltSide::folder).stream().toList());
    try {
      this.own = own.on(nodes);
      this.other = other.isPresent() ? Optional.of(other.get().on(nodes)) : Optional.empty();
    } catch (IOException | RuntimeException e) {
      nodes.close();
      throw e;
    }
  }

  /** Waits for the machine that the side asks for. */
  public static MachineLease of(BuiltSide own) throws IOException {
    return new MachineLease(own, Optional.empty());
  }

  /** Waits for the machine that {@code own} asks for. Both sides must have the same runtime. */
  public static MachineLease of(BuiltSide own, BuiltSide other) throws IOException {
    return new MachineLease(own, Optional.of(other));
  }

  public Repeater own() {
    return own;
  }

  public Optional<Repeater> other() {
    return other;
  }

  /** The machine's time in nanoseconds, from any origin. */
  public long clock() {
    return nodes.clock();
  }

  /** The load on the machine while neither side runs. */
  public Load idleLoad() throws IOException {
    return nodes.idleLoad();
  }

  @Override
  public void close() throws IOException {
    nodes.close();
  }
}
