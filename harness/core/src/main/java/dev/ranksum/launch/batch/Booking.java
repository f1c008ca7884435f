package dev.ranksum.launch.batch;

import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Text;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Machine;
import dev.ranksum.launch.stage.Nodes;
import dev.ranksum.launch.stage.ReadyFolder;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.sample.Load;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** One allocation while a case holds it. The launches of the case's sides take turns there. */
final class Booking implements Nodes {
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(500);
  private static final Duration WINDING_UP = Duration.ofSeconds(5);

  private final Spool spool;
  private final Allocation allocation;
  private final BatchRuntime runtime;
  private final Machine firstNode;

  /** Whether a result is awaited, so that the agent would not see a request to stop. */
  private boolean busy = true;

  private long clock;
  private Load load = Load.UNKNOWN;

  /** Waits for the nodes, and surveys the first. */
  Booking(Spool spool, Allocation allocation, BatchRuntime runtime, Spool.Entry survey)
      throws IOException {
    this.spool = spool;
    this.allocation = allocation;
    this.runtime = runtime;
    try {

      firstNode = Machine.parse(Text.read(launch(survey).outcome().stdout()));
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public Machine describe(Machine surveyed) {
    return surveyed.on(firstNode);
  }

  @Override
  public Launch launch(ReadyFolder folder, Task task) throws IOException {
    return launch(requireNonNull(((ClusterFolder) folder).entries().get(task)));
  }

  private Launch launch(Spool.Entry entry) throws IOException {
    String name = spool.request(entry);
    busy = true;
    await(name);
    busy = false;
    Launch launch;
    try {
      launch = spool.result(entry, name);
    } catch (CaseFailure e) {
      allocation.explainFailure();
      throw e;
    }
    if (!launch.outcome().succeeded()) {
      allocation.explainFailure();
    }
    clock = spool.endOf(name);
    load = launch.outcome().load();
    return launch;
  }

  private void await(String name) throws IOException {
    for (Duration pause = Duration.ofMillis(20);
        !spool.isDone(name);
        pause = Collections.min(List.of(LONGEST_PAUSE, pause.plusMillis(5)))) {
      runtime.sleep(pause);
      try {
        allocation.check();
      } catch (CaseFailure e) {
        if (!spool.isDone(name)) {
          throw e;
        }
      }
    }
  }

  /** The agent samples the load after each launch. */
  @Override
  public Load idleLoad() {
    return load;
  }

  /** When the last launch ended. A resumed run thus spends its budget as the first one did. */
  @Override
  public long clock() {
    return clock;
  }

  @Override
  public void close() throws IOException {
    spool.requestStop();
    for (Instant deadline = Instant.now().plus(WINDING_UP);
        !busy && !spool.hasEnded() && Instant.now().isBefore(deadline); ) {
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
    allocation.release(spool.hasEnded());
  }
}
