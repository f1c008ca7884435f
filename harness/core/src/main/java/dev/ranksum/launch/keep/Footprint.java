package dev.ranksum.launch.keep;

import dev.ranksum.launch.keep.Input.Aspect;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** What a build has done with each path outside its own folders, and in which order. */
final class Footprint {
  enum Act {
    ASKED,
    MISSED,
    FOUND,
    TIMED,
    READ,
    LISTED,
    MOVED,
    /** Has added to the end of a file. */
    APPENDED,
    /** Has changed a part of a file, or its attributes. */
    ALTERED,
    /** Has made, emptied or removed it, so that nothing of its old content is left. */
    REPLACED
  }

  /** The kernel's own files. They tell the machine's state, or give nothing or chance. */
  private static final Pattern KERNEL =
      Pattern.compile(
          "(?s)/(proc|sys|dev/(null|zero|full|u?random|tty|ptmx|pts|fd|std(in|out|err)))(/.*)?");

  private static final Pattern THROUGH_KERNEL =
      Pattern.compile("(?s)/(proc/.*/(cwd|root|fd/\\d+)|dev/fd/\\d+)/.+");
  private static final int MOST_LINKS = 40;

  /** For each path, the number of the first act of each kind. */
  final Map<String, Map<Act, Long>> acts = new HashMap<>();

  /** Where each opened path led at that time. */
  final Map<String, String> opened = new HashMap<>();

  final Set<String> executed = new HashSet<>();
  final Set<String> scripts = new HashSet<>();
  final Set<String> behindCache = new HashSet<>();
  private final NavigableMap<String, String> links = new TreeMap<>();
  private final List<String> own;
  private long count;

  /** {@code own} are real paths of folders that hold nothing but what the build puts there. */
  Footprint(List<String> own) {
    this.own = own;
  }

  static boolean isWithin(String path, String folder) {
    return path.startsWith(folder)
        && (path.length() == folder.length() || path.charAt(folder.length()) == '/');
  }

  static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  boolean isOwn(String path) {
    for (String folder : own) {
      if (isWithin(path, folder)) {
        return true;
      }
    }
    return false;
  }

  static boolean isKernels(String path) {
    return (path.startsWith("/proc") || path.startsWith("/sys") || path.startsWith("/dev"))
        && KERNEL.matcher(path).matches();
  }

  void add(String path, Act act) {
    if (!isOwn(path) && !isKernels(path)) {
      acts.computeIfAbsent(path, first -> new EnumMap<>(Act.class)).putIfAbsent(act, count++);
    }
    if (act == Act.REPLACED) {
      links.remove(path);
    }
  }

  void link(String path, String target) {
    add(path, Act.REPLACED);
    links.put(path, target);
  }

  /** Gives a file, or a folder and the links in it, another name. */
  void name(String old, String fresh, boolean onlyName) {
    Map<String, String> moved = new HashMap<>(links.subMap(old, old + "0"));
    moved.keySet().removeIf(link -> !isWithin(link, old));
    add(old, onlyName ? Act.MOVED : Act.READ);
    add(old, onlyName ? Act.REPLACED : Act.ALTERED);
    add(fresh, Act.REPLACED);
    if (onlyName) {
      links.keySet().removeAll(moved.keySet());
    }
    moved.forEach((link, target) -> links.put(fresh + link.substring(old.length()), target));
  }

  /**
   * Follows the links that the build has made, since those may be gone afterwards. Other links are
   * left to the host.
   */
  String resolve(String path, boolean followLast) throws NoProof {
    String done = links.isEmpty() && isPlain(path) ? path : walk(path, followLast);
    if (isKernels(done) && THROUGH_KERNEL.matcher(done).matches()) {
      throw Call.unknown(done);
    }
    return done;
  }

  private static boolean isPlain(String path) {
    return !path.contains("/.") && !path.contains("//") && !path.endsWith("/");
  }

  private String walk(String path, boolean followLast) {
    Deque<String> ahead = new ArrayDeque<>(List.of(path.split("/", -1)));
    String done = "";
    int followed = 0;
    while (!ahead.isEmpty()) {
      String name = ahead.removeFirst();
      if (name.equals("..") && hasNoLinks(done)) {
        done = parentOf(done);
      } else if (!name.isEmpty() && !name.equals(".")) {
        if (name.equals("..")) {
          add(done, Act.ASKED);
        }
        done += "/" + name;
        String target = followLast || !ahead.isEmpty() ? links.get(done) : null;
        if (target != null && followed++ < MOST_LINKS) {
          String[] names = target.split("/", -1);
          for (int i = names.length - 1; i >= 0; i--) {
            ahead.addFirst(names[i]);
          }
          done = target.startsWith("/") ? "" : parentOf(done);
        }
      }
    }
    return done.isEmpty() ? "/" : done;
  }

  private boolean hasNoLinks(String path) {
    return own.stream().anyMatch(folder -> isWithin(path, folder) || isWithin(folder, path));
  }

  /** What must stay as it is, of a path that has been used in these ways. */
  Set<Aspect> aspectsOf(String path) {
    Set<Act> done = acts.getOrDefault(path, Map.of()).keySet();
    Set<Aspect> aspects = EnumSet.noneOf(Aspect.class);
    for (Act act : done) {
      switch (act) {
        case READ, ALTERED, REPLACED -> aspects.add(Aspect.CONTENT);
        case LISTED -> aspects.add(Aspect.NAMES);
        case TIMED -> aspects.add(Aspect.TIME);
        default -> {}
      }
    }
    if (behindCache.contains(path)) {
      aspects.add(Aspect.BEHIND_CACHE);
    }
    return aspects;
  }
}
