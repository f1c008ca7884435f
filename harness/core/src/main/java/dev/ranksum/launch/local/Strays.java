package dev.ranksum.launch.local;

import dev.ranksum.files.Text;
import dev.ranksum.launch.StepRules;
import java.io.File;
import java.nio.file.Path;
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

  private static final File PROC = new File("/proc");
  private static final int MOST_ROUNDS = 200;

  // Positions in /proc/PID/stat, counted from the field after the program's name.
  private static final int MEMORY_SIZE = 20;
  private static final int CODE_START = 23;
  private static final int ENVIRONMENT_START = 47;
  private static final int ENVIRONMENT_END = 48;

  /** Processes that were there before the step started, and so need no look. */
  private Set<String> foreign = new HashSet<>(processes());

  /** Kills every process that carries the token, and those that they start meanwhile. */
  synchronized void sweep(String token) {
    String mark = StepRules.TOKEN + "=" + token + "\0";
    for (int round = 0; round < MOST_ROUNDS; round++) {
      List<String> all = processes();
      boolean settled = true;
      for (String pid : all) {
        if (!foreign.contains(pid)) {
          String environment = Text.ofKernel(Path.of("/proc", pid, "environ"));
          if (environment.contains(mark)) {
            ProcessHandle.of(Long.parseLong(pid)).ifPresent(ProcessHandle::destroyForcibly);
            settled = false;
          } else if (environment.isEmpty() && wasStarting(pid)) {
            settled = false;
          }
        }
      }
      if (settled) {
        foreign = new HashSet<>(all);
        return;
      }
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  private static List<String> processes() {
    String[] names = PROC.list((folder, name) -> Character.isDigit(name.charAt(0)));
    return names == null ? List.of() : List.of(names);
  }

  /**
   * In the middle of {@code exec} a process shows no environment. It then has memory but no code
   * yet, or by now has an environment after all. Linux shows the bounds of the environment as 0,
   * and the start of the code as 1, for a process that this one may not look into.
   */
  private static boolean wasStarting(String pid) {
    String stat = Text.ofKernel(Path.of("/proc", pid, "stat"));
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", -1);
    return fields.length > ENVIRONMENT_END
        && !fields[MEMORY_SIZE].equals("0")
        && (fields[CODE_START].equals("0")
            || !fields[ENVIRONMENT_START].equals(fields[ENVIRONMENT_END]));
  }
}
