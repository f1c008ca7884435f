package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.launch.keep.Footprint.Act;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what strace has written of a build. A call that is not known here ends the proof. */
final class SyscallTrace {
  private static final String UNFINISHED = " <unfinished ...>";
  private static final String RESUMED = " resumed>";

  /**
   * How a build began, with real paths.
   *
   * @param time by the clock of the file system
   */
  record Start(BigDecimal time, String directory, String folder, String temporary, String home) {}

  /** A working directory, which threads share. */
  private static final class Directory {
    String path = "";
  }

  /** A process or a thread. */
  private static final class Task {
    Directory directory;
    String program = "";
    String unfinished = "";

    /** Set for ccache and for all that it starts. Only ccache itself has no {@code uses}. */
    @Nullable Compilation compilation;

    Compilation.@Nullable Uses uses;

    Task(String directory) {
      this.directory = new Directory();
      this.directory.path = directory;
    }

    boolean isCache() {
      return compilation != null && uses == null;
    }
  }

  final Start start;
  final Footprint footprint;

  /** Why the files do not tell all that the build depends on; empty if they do. */
  String doubt = "";

  /** Whether the cache may hold an object that depends on a file which the build made. */
  boolean spoilsCache;

  /** Whether a program wanted ptrace, which it cannot have under strace. */
  boolean disturbed;

  private final Sockets sockets = new Sockets();
  private final Map<String, Task> tasks = new HashMap<>();

  /** A child's lines may come before the line that tells whose child it is. */
  private final Map<String, List<String>> early = new HashMap<>();

  private boolean whole;

  SyscallTrace(Start start, Path file) throws IOException, NoProof {
    this.start = start;
    footprint = new Footprint(List.of(start.folder, start.temporary, start.home + "/cache"));
    try (BufferedReader lines = Files.newBufferedReader(file, ISO_8859_1)) {
      boolean first = true;
      for (String line; (line = lines.readLine()) != null; first = false) {
        String id = line.substring(0, Math.max(0, line.indexOf(' ')));
        if (first) {
          tasks.put(id, new Task(start.directory));
        }
        take(id, line.substring(id.length()).strip());
      }
    }
    if (!whole || !early.isEmpty()) {
      throw new NoProof("strace has not recorded all of it");
    }
    if (!tasks.isEmpty()) {
      doubt = "it leaves a process running";
      tasks.values().forEach(this::endCompilation);
    }
  }

  private void take(String id, String line) {
    Task task = tasks.get(id);
    if (task == null) {
      early.computeIfAbsent(id, unknown -> new ArrayList<>()).add(line);
    } else if (line.startsWith("+++ exited") || line.startsWith("+++ killed")) {
      endCompilation(task);
      tasks.remove(id);
    } else if (line.endsWith(UNFINISHED)) {
      task.unfinished = line.substring(0, line.length() - UNFINISHED.length());
    } else if (line.startsWith("<... ") && line.contains(RESUMED)) {
      String rest = line.substring(line.indexOf(RESUMED) + RESUMED.length());
      follow(task, task.unfinished + rest);
    } else if (!line.startsWith("--- ")) {
      follow(task, line);
    }
  }

  private void follow(Task task, String call) {
    try {
      follow(task, Call.parse(call));
    } catch (NoProof e) {
      doubt = e.reason();
      spoilsCache |= task.compilation != null;
    }
  }

  private void follow(Task task, Call call) throws NoProof {
    switch (call.name()) {
      case "fork", "vfork", "clone", "clone3" -> fork(task, call);
      case "open", "openat", "openat2", "creat" -> open(task, call);
      case "execve", "execveat" -> execute(task, call);
      case "stat", "stat64", "lstat", "lstat64", "newfstatat", "fstatat64", "statx" -> {
        boolean follow = !call.name().startsWith("l") && !call.has("AT_SYMLINK_NOFOLLOW");
        // ccache compares contents, whatever the times are.
        use(task, call, follow, task.isCache() ? Act.FOUND : Act.TIMED);
      }
      case "access", "faccessat", "faccessat2", "statfs", "statfs64", "getxattr", "listxattr" ->
          use(task, call, !call.has("AT_SYMLINK_NOFOLLOW"), Act.FOUND);
      case "readlink", "readlinkat", "lgetxattr", "llistxattr" -> use(task, call, false, Act.FOUND);
      case "mkdir", "mkdirat", "mknod", "mknodat" -> use(task, call, false, Act.REPLACED);
      case "unlink", "unlinkat", "rmdir" -> use(task, call, false, Act.FOUND, Act.REPLACED);
      case "chmod",
          "fchmodat",
          "fchmodat2",
          "chown",
          "fchownat",
          "truncate",
          "utime",
          "utimes",
          "utimensat",
          "futimesat",
          "setxattr",
          "removexattr" ->
          use(task, call, !call.has("AT_SYMLINK_NOFOLLOW"), Act.ALTERED);
      case "lchown", "lsetxattr", "lremovexattr" -> use(task, call, false, Act.ALTERED);
      case "symlink", "symlinkat", "link", "linkat", "rename", "renameat", "renameat2" ->
          name(task, call);
      case "chdir" ->
          use(task, call, true, Act.FOUND).ifPresent(path -> task.directory.path = path);
      case "fchdir" -> {
        if (call.succeeded()) {
          task.directory.path = descriptor(call, 0);
        }
      }
      case "getdents", "getdents64" -> footprint.add(descriptor(call, 0), Act.LISTED);
      case "connect", "bind", "getsockname", "sendto", "sendmsg", "sendmmsg" -> talk(call);
      case "ptrace" -> disturbed = true;
      case "getcwd" -> {}
      default -> {
        if (!call.has("IPC_PRIVATE")) {
          throw Call.unknown(call.toString());
        }
      }
    }
  }

  private void fork(Task parent, Call call) throws NoProof {
    if (call.has("CLONE_NEW")) {
      throw Call.unknown(call.toString());
    }
    if (call.succeeded()) {
      Task child = new Task(parent.directory.path);
      if (call.has("CLONE_FS")) {
        child.directory = parent.directory;
      }
      child.compilation = parent.compilation;
      child.uses = parent.compilation == null ? null : parent.compilation.nextProgram();
      tasks.put(call.result(), child);
      for (String line :
          Objects.requireNonNullElse(early.remove(call.result()), List.<String>of())) {
        take(call.result(), line);
      }
    }
  }

  private void open(Task task, Call call) throws NoProof {
    boolean replaces =
        call.name().equals("creat")
            || call.has("O_TRUNC")
            || (call.has("O_CREAT") && call.has("O_EXCL"));
    Act[] acts;
    if (call.has("O_PATH") || call.has("O_DIRECTORY") || call.has("O_TMPFILE")) {
      acts = new Act[] {Act.TIMED};
    } else if (replaces) {
      acts = new Act[] {Act.REPLACED};
    } else if (call.has("O_WRONLY")) {
      acts = new Act[] {call.has("O_APPEND") ? Act.APPENDED : Act.ALTERED};
    } else if (call.has("O_RDWR") || call.has("O_CREAT")) {
      acts = new Act[] {Act.READ, Act.ALTERED};
    } else {
      acts = new Act[] {Act.FOUND, Act.READ};
    }
    Optional<String> used = use(task, call, !call.has("O_NOFOLLOW"), acts);
    if (used.isEmpty() || Footprint.isKernels(used.get())) {
      return;
    }
    String path = used.get();
    if (!call.has("O_TMPFILE") && !call.has("O_PATH")) {
      Optional<String> real = Call.pathOf(call.result()).filter(one -> !one.equals(path));
      if (footprint.isOwn(path) && real.filter(one -> !footprint.isOwn(one)).isPresent()) {
        footprint.add(real.get(), Act.READ);
      }
      real.ifPresent(one -> footprint.opened.putIfAbsent(path, one));
    }
    if (path.equals(task.program)) {
      footprint.scripts.add(path);
    }
    if (task.compilation == null && path.equals(start.home + "/cache/ccache.conf")) {
      task.compilation = new Compilation();
    } else if (task.uses != null && List.of(acts).contains(Act.READ)) {
      task.uses.read().add(path);
    }
  }

  private void execute(Task task, Call call) throws NoProof {
    if (call.has("AT_EMPTY_PATH")) {
      throw Call.unknown(call.toString());
    }
    Optional<String> program = use(task, call, true, Act.FOUND, Act.READ);
    if (program.isPresent()) {
      endCompilation(task);
      task.program = program.get();
      if (!Footprint.isKernels(task.program)) {
        footprint.executed.add(task.program);
      }
      if (task.compilation != null) {
        task.uses = task.compilation.nextProgram();
        task.uses.executed().add(task.program);
      }
    }
  }

  private void name(Task task, Call call) throws NoProof {
    List<String> paths = paths(task, call);
    if (!call.succeeded()) {
      for (String path : paths) {
        footprint.add(footprint.resolve(path, false), Act.ASKED);
      }
      return;
    }
    if (paths.size() != 2 || call.has("RENAME_EXCHANGE")) {
      throw Call.unknown(call.toString());
    }
    String fresh = footprint.resolve(paths.get(1), false);
    if (call.name().startsWith("sym")) {
      footprint.link(fresh, Call.string(call.arguments().get(0)).orElseThrow());
    } else {
      String old = footprint.resolve(paths.get(0), call.has("AT_SYMLINK_FOLLOW"));
      footprint.name(old, fresh, call.name().startsWith("rename"));
    }
  }

  private void talk(Call call) {
    Optional<String> stranger = sockets.strangerIn(call);
    if (stranger.isPresent() && call.foundNothing() && stranger.get().startsWith("/")) {
      footprint.add(stranger.get(), Act.MISSED);
    } else if (stranger.isPresent()) {
      doubt = "it talks to " + HostScripts.readable(stranger.get()) + ", whose answers may change";
    }
  }

  /** Notes the call's path, and returns it if the call succeeded. */
  private Optional<String> use(Task task, Call call, boolean follow, Act... acts) throws NoProof {
    List<String> paths = paths(task, call);
    if (paths.isEmpty()) {
      // Only a call about a file that is already open has no path.
      if (call.succeeded() && !call.arguments().contains("\"\"") && !call.has("NULL")) {
        throw Call.unknown(call.toString());
      }
      return Optional.empty();
    }
    String path = footprint.resolve(paths.get(0), follow);
    whole |= path.equals(start.temporary + "/.end");
    if (task.compilation != null && task.uses == null) {
      task.compilation.known.add(path);
    } else if (task.uses != null && call.foundNothing()) {
      task.uses.missed().add(path);
    }
    if (!call.succeeded()) {
      footprint.add(path, call.foundNothing() ? Act.MISSED : Act.ASKED);
      return Optional.empty();
    }
    for (Act act : acts) {
      footprint.add(path, act);
    }
    return Optional.of(path);
  }

  /** A relative path starts from the descriptor before it, or else from the working directory. */
  private static List<String> paths(Task task, Call call) throws NoProof {
    List<String> paths = new ArrayList<>();
    for (int i = 0; i < call.arguments().size(); i++) {
      Optional<String> path = Call.string(call.arguments().get(i)).filter(text -> !text.isEmpty());
      String before = i == 0 ? "\"" : call.arguments().get(i - 1);
      if (path.isEmpty()) {
        continue;
      }
      if (path.get().startsWith("/")) {
        paths.add(path.get());
      } else if (before.startsWith("\"") || before.equals("AT_FDCWD")) {
        paths.add(task.directory.path + "/" + path.get());
      } else {
        paths.add(descriptor(call, i - 1) + "/" + path.get());
      }
    }
    return paths;
  }

  private static String descriptor(Call call, int index) throws NoProof {
    return Call.pathOf(call.arguments().get(index))
        .orElseThrow(() -> Call.unknown(call.toString()));
  }

  private void endCompilation(Task task) {
    if (task.compilation != null && task.uses == null) {
      Compilation.Uses hidden = task.compilation.unknownToCache(start.folder);
      spoilsCache |=
          hidden.read().stream().anyMatch(path -> Footprint.isWithin(path, start.folder));
      footprint.behindCache.addAll(hidden.read());
      footprint.behindCache.addAll(hidden.missed());
      task.compilation = null;
    }
  }
}
