package dev.ranksum.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.model.sample.Load;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        + " 0 0 0 0 0 0 0 0 0\n/sys/fs/cgroup/a (b) c/cpu.stat:throttled_usec "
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

  /** After some seconds on 64 CPUs, of which the program keeps one busy. */
  private static String onALargeHost(int seconds, int busyCpus, String quota, double usedInCgroup) {
    StringBuilder text =
        new StringBuilder("7 (a) S 1 1 1 0 -1 0 0 0 0 0 0 0 " + 100 * seconds + " 0 20 0\n");
    for (int cpu = 0; cpu < 64; cpu++) {
      int busy = cpu < busyCpus ? 100 * seconds : 0;
      text.append("cpu" + cpu + " " + busy + " 0 0 " + (100 * seconds - busy) + " 0 0 0 0 0 0\n");
    }
    return text
        + "/sys/fs/cgroup/cpu.max:"
        + quota
        + " 100000\n/sys/fs/cgroup/cpu.stat:usage_usec "
        + Math.round(1e6 * seconds * usedInCgroup)
        + "\n";
  }

  @ParameterizedTest
  @CsvSource({
    "11, max, 1, 0.156",
    "11, 200000, 1, 0",
    "11, 200000, 2, 0.49",
    "48, 200000, 1, 0.5",
    "11, 4000000, 1, 0.156"
  })
  void underAQuotaOthersCountOnceTheyTakeFromItOrCrowdTheHost(
      int busyCpus, String quota, double usedInCgroup, double foreign) {
    Load load =
        CpuCounters.between(
            onALargeHost(1, busyCpus, quota, usedInCgroup),
            onALargeHost(2, busyCpus, quota, usedInCgroup),
            1);
    assertThat(load.foreign()).isCloseTo(foreign, within(0.001));
  }
}
