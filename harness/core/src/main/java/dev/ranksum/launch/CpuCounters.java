package dev.ranksum.launch;

import static java.util.stream.Collectors.joining;

import dev.ranksum.files.Text;
import dev.ranksum.model.sample.Load;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Linux's counters of CPU time at one moment, in ticks of 10 ms, over the CPUs that this process
 * may use.
 *
 * @param own the ticks of the process that reads the counters, and of its finished children
 */
public record CpuCounters(int cpus, long total, long busy, long steal, long own) {
  private static final double TICK_SECONDS = 0.01;

  /** A cgroup counts finely, and a process's user and system times are each rounded down. */
  private static final int ROUNDING_TICKS = 2;

  /** {@code counters.sh} prints the same files. */
  private static final List<Path> FILES =
      List.of(Path.of("/proc/self/stat"), Path.of("/proc/stat"));

  private static final List<Path> CGROUP_FILES = Cgroups.files("");

  private static final String ALLOWED = "Cpus_allowed_list:";
  private static final String ALLOWED_HERE =
      Text.ofKernel(Path.of("/proc/self/status"))
          .lines()
          .filter(line -> line.startsWith(ALLOWED))
          .collect(joining("", "", "\n"));

  public static String here() {
    return ALLOWED_HERE
        + FILES.stream().map(Text::ofKernel).collect(joining())
        + Cgroups.print(CGROUP_FILES);
  }

  /** The load between two snapshots. */
  public static Load between(String before, String after, double seconds) {
    CpuCounters first = parse(before);
    CpuCounters last = parse(after);
    double total = last.total - first.total;
    if (total <= 0 || seconds <= 0) {
      return Load.UNKNOWN;
    }
    Cgroups cgroups = Cgroups.parse(after).since(Cgroups.parse(before));
    long own = last.own - first.own;
    double onHost = (last.busy - first.busy - own) / total;
    double foreign =
        cgroups
            .tightest()
            .filter(group -> group.quota() < last.cpus)
            .map(
                group ->
                    Math.max(
                        beyondSpare(onHost, group.quota() / last.cpus),
                        (group.usedSeconds() - (own + ROUNDING_TICKS) * TICK_SECONDS)
                            / (group.quota() * seconds)))
            .orElse(onHost);
    return new Load(
        seconds,
        Math.min(1, foreign),
        (last.steal - first.steal) / total,
        cgroups.throttledSeconds() / seconds);
  }

  /**
   * Under a quota, a host's other tenants do not count while there are cores for all. Only half of
   * the CPUs are taken for cores, since the rest may be their second hardware threads.
   *
   * @param quota as a share of the CPUs, like {@code foreign}
   */
  private static double beyondSpare(double foreign, double quota) {
    double spare = Math.max(0, 0.5 - quota);
    return Math.max(0, foreign - spare) / (1 - spare);
  }

  private static CpuCounters parse(String text) {
    BitSet allowed = new BitSet();
    long total = 0;
    long busy = 0;
    long steal = 0;
    long own = 0;
    int cpus = 0;
    for (String line : text.lines().toList()) {
      if (line.startsWith(ALLOWED)) {
        for (String range : line.substring(ALLOWED.length()).strip().split(",", -1)) {
          String[] ends = range.split("-", -1);
          allowed.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
        }
      } else if (line.startsWith("cpu") && Character.isDigit(line.charAt(3))) {
        // The number, then user, nice, system, idle, iowait, irq, softirq and steal. Interrupts are
        // mostly the program's own I/O.
        long[] ticks = numbers(line.substring(3), 0, 9);
        if (allowed.isEmpty() || allowed.get((int) ticks[0])) {
          cpus++;
          total += Arrays.stream(ticks, 1, 9).sum();
          busy += ticks[1] + ticks[2] + ticks[3];
          steal += ticks[8];
        }
      } else if (!line.startsWith("/") && line.contains(") ")) {
        own = Arrays.stream(numbers(line.substring(line.lastIndexOf(')') + 2), 11, 15)).sum();
      }
    }
    return new CpuCounters(cpus, total, busy, steal, own);
  }

  private static long[] numbers(String line, int from, int to) {
    return Arrays.stream(line.split(" ", to + 1), from, to).mapToLong(Long::parseLong).toArray();
  }
}
