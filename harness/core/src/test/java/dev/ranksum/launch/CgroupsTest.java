package dev.ranksum.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CgroupsTest {
  private Sandbox system;

  @BeforeEach
  void start(@TempDir Path folder) {
    system = new Sandbox(folder);
  }

  /** Java and the shell must find the same. */
  private Cgroups read() throws IOException {
    String root = system.root.toString();
    String script = Cgroups.FUNCTION + "cgroup_files \"$0\" " + String.join(" ", Cgroups.NAMES);
    Process shell = new ProcessBuilder("sh", "-c", script, root).start();
    String printed = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(Cgroups.print(Cgroups.files(root))).isEqualTo(printed);
    return Cgroups.parse(printed);
  }

  @Test
  void aQuotaAboveTheOwnCgroupIsFoundAndThatOfANeighbourIsNot() throws IOException {
    system.write("proc/self/cgroup", "0::/ci.slice/runner:1.service/job\n");
    String runner = "sys/fs/cgroup/ci.slice/runner:1.service/";
    system.write(runner + "job/cpu.max", "max 100000\n");
    system.write(runner + "cpu.max", "150000 100000\n");
    system.write(runner + "cpu.stat", "usage_usec 3000000\nthrottled_usec 500000\n");
    system.write("sys/fs/cgroup/ci.slice/cpu.max", "800000 100000\n");
    system.write("sys/fs/cgroup/other/cpu.max", "1000 100000\n");
    assertThat(read().tightest()).contains(new Cgroups.Group(1.5, 3, 0.5));
  }

  @Test
  void aContainerOfVersionOneSeesItsOwnCgroupAtTheTop() throws IOException {
    system.write("proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/abc\n0::/\n");
    system.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    system.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    system.write("sys/fs/cgroup/cpu/cpu.stat", "nr_throttled 7\nthrottled_time 250000000\n");
    system.write("sys/fs/cgroup/cpu/cpuacct.usage", "4000000000\n");
    assertThat(read().tightest()).isEmpty();
    system.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    assertThat(read().tightest()).contains(new Cgroups.Group(2, 4, 0.25));
  }
}
