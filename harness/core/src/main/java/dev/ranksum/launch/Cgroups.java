package dev.ranksum.launch;

import static java.util.stream.Collectors.joining;

import dev.ranksum.files.Text;
import dev.ranksum.text.Resource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The CPU cgroup of a process and those above it, of version 1 or 2, at one moment.
 *
 * @param groups by their folders
 */
record Cgroups(Map<String, Group> groups) {
  /** Defines the shell function {@code cgroup_files}, which prints what {@link #print} does. */
  static final String FUNCTION = Resource.text(Cgroups.class, "cgroups.sh");

  static final List<String> NAMES =
      List.of("cpu.stat", "cpuacct.usage", "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us");
  private static final Pattern LINE =
      Pattern.compile("(?m)^(/.*)/(cpu[\\w.]+):(?:([a-z_]+) )?(\\d+)(?: (\\d+))?$");

  /**
   * One cgroup.
   *
   * @param quota in CPUs; infinite where there is none
   */
  record Group(double quota, double usedSeconds, double throttledSeconds) {
    private static Group of(Map<String, Double> numbers) {
      double allowed =
          numbers.getOrDefault("cpu.max", numbers.getOrDefault("cpu.cfs_quota_us", 0.0));
      double period = numbers.getOrDefault("cpu.cfs_period_us", 0.0);
      return new Group(
          allowed > 0 && period > 0 ? allowed / period : Double.POSITIVE_INFINITY,
          numbers.getOrDefault("usage_usec", 0.0) / 1e6
              + numbers.getOrDefault("cpuacct.usage", 0.0) / 1e9,
          numbers.getOrDefault("throttled_usec", 0.0) / 1e6
              + numbers.getOrDefault("throttled_time", 0.0) / 1e9);
    }
  }

  /**
   * The files that tell of this process's cgroups. A container may see its own cgroup as the top,
   * under a path that does not exist there.
   *
   * @param root what stands before {@code /proc} and {@code /sys}
   */
  static List<Path> files(String root) {
    List<Path> files = new ArrayList<>();
    for (String line : Text.ofKernel(Path.of(root + "/proc/self/cgroup")).lines().toList()) {
      String[] parts = line.split(":", 3);
      boolean unified = parts[1].isEmpty();
      if (unified || List.of(parts[1].split(",", -1)).contains("cpu")) {
        String mount = root + (unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
        for (Path path = Path.of(parts[2]); path != null; path = path.getParent()) {
          NAMES.stream()
              .map(Path.of(mount + path)::resolve)
              .filter(Files::isReadable)
              .forEach(files::add);
        }
      }
    }
    return files;
  }

  static String print(List<Path> files) {
    return files.stream()
        .flatMap(file -> Text.ofKernel(file).lines().map(line -> file + ":" + line + "\n"))
        .collect(joining());
  }

  /** Lines of other kinds are passed over. */
  static Cgroups parse(String text) {
    Map<String, Map<String, Double>> numbers = new HashMap<>();
    for (Matcher line = LINE.matcher(text); line.find(); ) {
      Map<String, Double> ofGroup =
          numbers.computeIfAbsent(line.group(1), unused -> new HashMap<>());
      ofGroup.put(line.group(line.group(3) == null ? 2 : 3), Double.valueOf(line.group(4)));
      if (line.group(5) != null) {
        ofGroup.put("cpu.cfs_period_us", Double.valueOf(line.group(5)));
      }
    }
    Map<String, Group> groups = new HashMap<>();
    numbers.forEach((folder, ofGroup) -> groups.put(folder, Group.of(ofGroup)));
    return new Cgroups(groups);
  }

  /** What each cgroup has used, and has been held back, since an earlier moment. */
  Cgroups since(Cgroups earlier) {
    Map<String, Group> changes = new HashMap<>();
    groups.forEach(
        (folder, now) -> {
          Group then = earlier.groups.getOrDefault(folder, now);
          changes.put(
              folder,
              new Group(
                  now.quota,
                  now.usedSeconds - then.usedSeconds,
                  now.throttledSeconds - then.throttledSeconds));
        });
    return new Cgroups(changes);
  }

  /**
   * The cgroup with the smallest quota; of equal ones the outermost, which more processes share.
   */
  Optional<Group> tightest() {
    return all()
        .filter(group -> Double.isFinite(group.quota))
        .min(
            Comparator.comparingDouble(Group::quota)
                .thenComparingDouble(group -> -group.usedSeconds));
  }

  double throttledSeconds() {
    return all().mapToDouble(Group::throttledSeconds).max().orElse(0);
  }

  private Stream<Group> all() {
    return groups.values().stream();
  }
}
