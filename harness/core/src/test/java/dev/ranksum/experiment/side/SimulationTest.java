package dev.ranksum.experiment.side;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.launch.Outcome;
import dev.ranksum.model.sample.Load;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
  @ParameterizedTest
  @ValueSource(strings = {"Actor 3 (2@node-2): waiting", " - pid 3 (2@node-2) simcall WaitComm"})
  void aDeadlockIsReadFromOldAndNewSimGrids(String waiting, @TempDir Path folder)
      throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("stderr"),
            "[0.1] [ker_engine/INFO] "
                + waiting
                + "\n[0.1] [smpi/INFO] Stalling SMPI instance: a\n");
    assertThatThrownBy(
            () ->
                Simulation.requireFinished(
                    new Outcome(0, false, 1, Load.UNKNOWN, log, log, false, Optional.empty())))
        .hasMessageContaining("deadlock: rank 2 waits");
  }
}
