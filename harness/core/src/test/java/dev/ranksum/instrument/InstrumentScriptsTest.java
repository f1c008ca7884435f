package dev.ranksum.instrument;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.instrument.registry.Instruments;
import java.util.List;
import org.junit.jupiter.api.Test;

class InstrumentScriptsTest {
  /** Linux limits an argument to 131,072 bytes, and the scenario's setup travels in the same. */
  @Test
  void eachBuildLeavesRoomInItsArgument() {
    assertThat(Instruments.ALL)
        .allSatisfy(
            instrument ->
                assertThat(InstrumentScripts.build(instrument, List.of()).length())
                    .as(instrument.name())
                    .isLessThan(110_000));
  }
}
