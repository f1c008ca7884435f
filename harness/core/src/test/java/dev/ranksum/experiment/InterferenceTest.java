package dev.ranksum.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.explain.Notes;
import dev.ranksum.model.sample.Load;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class InterferenceTest {
  private static final Load QUIET = new Load(1, 0.01, 0, 0);
  private static final Load CROWDED = new Load(1, 0.5, 0, 0);

  private static String afterTenLaunches(Load each, Load idle) throws IOException {
    Interference interference = new Interference(() -> idle, 10);
    for (int kept = 0; kept < 10; ) {
      kept += interference.accept(each, true) ? 1 : 0;
    }
    return interference.busy().map(Notes::of).orElse(null);
  }

  @Test
  void aDisturbedLaunchIsRepeatedAndLeavesNoTrace() throws IOException {
    Interference interference = new Interference(() -> QUIET, 10);
    assertThat(interference.accept(CROWDED, true)).isFalse();
    assertThat(interference.accept(QUIET, true)).isTrue();
    assertThat(interference.busy()).isEmpty();
  }

  @Test
  void aMachineThatStaysBusyIsNamedWithItsCause() throws IOException {
    assertThat(afterTenLaunches(CROWDED, CROWDED)).contains("other processes used 50 %");
    assertThat(afterTenLaunches(new Load(1, 0, 0.3, 0), QUIET))
        .contains("30 % of the CPU time (steal)");
    assertThat(afterTenLaunches(new Load(1, 0.2, 0, 0.4), CROWDED))
        .contains("throttled it for 40 %");
    assertThat(afterTenLaunches(new Load(0.01, 0.5, 0, 0), CROWDED)).contains("other processes");
  }

  @Test
  void loadThatComesAndGoesWithTheProgramIsItsOwn() throws IOException {
    assertThat(afterTenLaunches(CROWDED, QUIET)).isNull();
  }
}
