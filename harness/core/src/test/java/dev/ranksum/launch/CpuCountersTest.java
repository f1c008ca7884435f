package dev.ranksum.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.metric.Load;
import org.junit.jupiter.api.Test;

class CpuCountersTest {
  private static String snapshot(int user, int idle, int steal, int children, int throttled) {
    return "Cpus_allowed_list:\t0,2-3\n7 (a b) c) S 1 1 1 0 -1 0 0 0 0 0 0 0 "
        + children
        + " 0 20 0\ncpu  9 9 9 9 9 9 9 9 0 0\ncpu0 "
        + user
        + " 0 0 "
        + idle
        + " 0 0 0 "
        + steal
        + " 0 0\ncpu1 "
        + 1000 * user
        + " 0 0 0 0 0 0 0 0 0\nthrottled_usec "
        + throttled
        + "\n";
  }

  @Test
  void theProgramsOwnTimeAndOtherCpusAreLeftOut() {
    assertThat(CpuCounters.between(snapshot(10, 10, 0, 5, 0), snapshot(80, 30, 10, 55, 250_000), 1))
        .isEqualTo(new Load(1, 0.2, 0.1, 0.25));
  }

  @Test
  void aSystemWithoutCountersTellsNothing() {
    assertThat(CpuCounters.between("", "", 1)).isEqualTo(Load.UNKNOWN);
  }
}
