package dev.ranksum.launch.local;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/**
 * Finds the processes of a step by a token in their environment. MPI launchers give ranks their own
 * process group or session, so ending the launcher is not enough.
 */
final class Strays {
  static final String TOKEN = "RANKSUM_TOKEN";
  private static final File PROC = new File("/proc");
  private static final int MOST_ROUNDS = 200;

  /** Processes that were there before the step started, and so need no look. */
  private Set<String> foreign = new HashSet<>(processes());

  /** Kills every process that carries the token, and those that they start meanwhile. */
  synchronized void sweep(String token) {
    String mark = TOKEN + "=" + token + "\0";
    for (int round = 0; round < MOST_ROUNDS; round++) {
      List<String> all = processes();
      List<String> ours =
          all.stream()
              .filter(pid -> !foreign.contains(pid) && environment(pid).contains(mark))
              .toList();
      if (ours.isEmpty()) {
        foreign = new HashSet<>(all);
        return;
      }
      ours.forEach(
          pid -> ProcessHandle.of(Long.parseLong(pid)).ifPresent(ProcessHandle::destroyForcibly));
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  private static List<String> processes() {
    String[] names = PROC.list((folder, name) -> Character.isDigit(name.charAt(0)));
    return names == null ? List.of() : List.of(names);
  }

  private static String environment(String pid) {
    try (InputStream in = new FileInputStream(new File(PROC, pid + "/environ"))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      // It has ended, or is another user's.
      return "";
    }
  }
}
