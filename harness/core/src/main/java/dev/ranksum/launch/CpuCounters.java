package dev.ranksum.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.metric.Load;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Linux's counters of CPU time at one moment, in ticks of 10 ms, over the CPUs that this process
 * may use.
 *
 * @param own the ticks of the process that reads the counters, and of its finished children
 */
public record CpuCounters(long total, long busy, long steal, long own, double throttledSeconds) {
  /** {@code counters.sh} prints the same files. */
  private static final List<Path> FILES =
      Stream.of(
              "/proc/self/stat",
              "/proc/stat",
              "/sys/fs/cgroup/cpu.stat",
              "/sys/fs/cgroup/cpu/cpu.stat")
          .map(Path::of)
          .filter(Files::isReadable)
          .toList();

  private static final String ALLOWED = "Cpus_allowed_list:";
  private static final String ALLOWED_HERE =
      read(Path.of("/proc/self/status"))
          .lines()
          .filter(line -> line.startsWith(ALLOWED))
          .collect(joining("", "", "\n"));

  public static String here() {
    return ALLOWED_HERE + FILES.stream().map(CpuCounters::read).collect(joining());
  }

  /** The load between two snapshots. */
  public static Load between(String before, String after, double seconds) {
    CpuCounters first = parse(before);
    CpuCounters last = parse(after);
    double total = last.total - first.total;
    if (total <= 0 || seconds <= 0) {
      return Load.UNKNOWN;
    }
    return new Load(
        seconds,
        (last.busy - first.busy - (last.own - first.own)) / total,
        (last.steal - first.steal) / total,
        (last.throttledSeconds - first.throttledSeconds) / seconds);
  }

  private static CpuCounters parse(String text) {
    BitSet allowed = new BitSet();
    long total = 0;
    long busy = 0;
    long steal = 0;
    long own = 0;
    double throttled = 0;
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
          total += Arrays.stream(ticks, 1, 9).sum();
          busy += ticks[1] + ticks[2] + ticks[3];
          steal += ticks[8];
        }
      } else if (line.startsWith("throttled_")) {
        throttled = numbers(line, 1, 2)[0] / (line.startsWith("throttled_usec") ? 1e6 : 1e9);
      } else if (line.contains(") ")) {
        own = Arrays.stream(numbers(line.substring(line.lastIndexOf(')') + 2), 11, 15)).sum();
      }
    }
    return new CpuCounters(total, busy, steal, own, throttled);
  }

  private static long[] numbers(String line, int from, int to) {
    return Arrays.stream(line.split(" ", to + 1), from, to).mapToLong(Long::parseLong).toArray();
  }

  private static String read(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
