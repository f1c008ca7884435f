package dev.ranksum.launch.keep;

import dev.ranksum.launch.keep.Footprint.Act;
import dev.ranksum.launch.keep.Input.Aspect;
import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a build that has just ended. They are looked at afterwards, so they prove something
 * only if the build would find them the same again.
 */
final class BuildProof {
  /** Apptainer writes these anew for each step. */
  private static final Set<String> OF_EACH_STEP =
      Set.of("/etc/passwd", "/etc/group", "/etc/hosts", "/etc/resolv.conf");

  private static final String CHANGED = "PATH changed while it ran";
  private static final long NEVER = Long.MAX_VALUE;

  final Map<String, Input> inputs = new TreeMap<>();
  final PathStates look;

  /** Why the build cannot be used again; empty if it can. */
  String doubt;

  /** Whether the cache may hold an object whose inputs are not known. */
  boolean spoilsCache;

  private final SyscallTrace trace;
  private final Footprint footprint;
  private final Map<String, Map<Act, Long>> actsByRealPath = new HashMap<>();

  /**
   * Looks at all that the build has used.
   *
   * @param before the inputs of the last build, as they were just before this one
   * @param isReport whether a real path is one of Ranksum's reports, which change with each run
   */
  BuildProof(
      SyscallTrace trace,
      HostScripts notes,
      Map<String, Input> before,
      Map<String, String> hashes,
      Predicate<String> isReport)
      throws IOException, NoProof {
    this.trace = trace;
    footprint = trace.footprint;
    doubt = trace.doubt;
    spoilsCache = trace.spoilsCache;
    Map<String, Set<Aspect>> paths = paths(notes, before);
    look = new PathStates(notes, List.of("look.sh"), paths, footprint.executed, hashes);
    for (String interpreter : look.interpreters()) {
      if (!interpreter.startsWith("/")) {
        throw Call.unknown("#!" + interpreter);
      }
      paths.put(interpreter, with(paths.get(interpreter), Aspect.CONTENT, Aspect.BEHIND_CACHE));
    }
    for (String script : footprint.scripts) {
      if (look.behind(script).isEmpty()) {
        doubt = "it runs the script " + notes.show(script) + ", and removes it";
      }
    }
    footprint.acts.forEach(
        (path, acts) ->
            acts.forEach(
                (act, number) ->
                    actsByRealPath
                        .computeIfAbsent(look.real(path), real -> new EnumMap<>(Act.class))
                        .merge(act, number, Math::min)));
    paths.forEach(
        (path, aspects) -> {
          String real = look.real(path);
          if (footprint.isOwn(real) || Footprint.isKernels(real)) {
            // Only the link that leads there is an input. Paths in /proc hold a process's number.
            if (!footprint.isOwn(path) && !real.startsWith("/proc")) {
              inputs.put(path, look.input(path, Set.of()));
            }
          } else if (counts(path, aspects, isReport)) {
            Input input = look.input(path, aspects);
            inputs.put(path, input);
            flaw(path, input, Optional.ofNullable(before.get(path)))
                .ifPresent(
                    flaw -> {
                      doubt = flaw.replace("PATH", notes.show(path));
                      // ccache may have stored an object of the new text under the old one.
                      spoilsCache |= flaw.equals(CHANGED) || aspects.contains(Aspect.BEHIND_CACHE);
                    });
          }
        });
  }

  private Map<String, Set<Aspect>> paths(HostScripts notes, Map<String, Input> before) {
    Map<String, Set<Aspect>> paths = new TreeMap<>();
    footprint.acts.keySet().forEach(path -> paths.put(path, footprint.aspectsOf(path)));
    // An object that comes from the cache still depends on what its compiler used.
    before.forEach(
        (path, input) -> {
          if (input.aspects().contains(Aspect.BEHIND_CACHE)) {
            paths.put(path, with(paths.get(path), input.aspects().toArray(Aspect[]::new)));
          }
        });
    for (String file : PathStates.having(Aspect.CONTENT, paths)) {
      for (String up = Footprint.parentOf(file); !up.isEmpty(); up = Footprint.parentOf(up)) {
        paths.putIfAbsent(up, Set.of());
      }
    }
    footprint.scripts.forEach(script -> paths.putIfAbsent(script, Set.of()));
    paths.putIfAbsent(HostScripts.bytesOf(notes.places().sources()), Set.of());
    return paths;
  }

  private static Set<Aspect> with(@Nullable Set<Aspect> some, Aspect... more) {
    Set<Aspect> all = EnumSet.noneOf(Aspect.class);
    all.addAll(some == null ? Set.of() : some);
    all.addAll(List.of(more));
    return all;
  }

  private boolean counts(String path, Set<Aspect> aspects, Predicate<String> isReport) {
    String real = look.real(path);
    boolean isLog =
        actsByRealPath.getOrDefault(real, Map.of()).keySet().equals(Set.of(Act.APPENDED));
    boolean walkedPast =
        isReport.test(real)
            && !aspects.contains(Aspect.CONTENT)
            && first(real, Act.MISSED) == NEVER;
    // Each step has a temporary folder with a new path.
    boolean holdsTemporary =
        !aspects.contains(Aspect.NAMES) && Footprint.isWithin(trace.start.temporary(), real);
    return !holdsTemporary && !footprint.isOwn(path) && !isLog && !walkedPast;
  }

  /** Why the build might not find an input as it is now. */
  private Optional<String> flaw(String path, Input now, Optional<Input> before) {
    String real = look.real(path);
    long replaced = NEVER;
    for (String up = real; !up.isEmpty(); up = Footprint.parentOf(up)) {
      replaced = Math.min(replaced, first(up, Act.REPLACED));
    }
    long written =
        Math.min(replaced, Math.min(first(real, Act.ALTERED), first(real, Act.APPENDED)));
    Optional<PathStates.Found> found = look.behind(path);
    boolean isFolder = found.filter(one -> one.is('d')).isPresent();
    boolean wasRead = first(real, Act.READ) < replaced;
    if (wasRead && found.isPresent() && !isFolder && !found.get().is('f')) {
      return Optional.of("it reads PATH, which is a pipe or a device");
    }
    boolean wasMissing =
        footprint.acts.getOrDefault(path, Map.of()).getOrDefault(Act.MISSED, NEVER) < written;
    boolean wasThere = Math.min(first(real, Act.FOUND), first(real, Act.TIMED)) < written;
    boolean differs = first(real, Act.MOVED) < replaced;
    differs |= wasMissing && found.isPresent() && look.at(path).isPresent();
    differs |= wasThere && found.isEmpty() && look.at(path).isEmpty();
    boolean touched =
        found.filter(one -> one.changedSince(trace.start.time())).isPresent()
            && !OF_EACH_STEP.contains(real);
    boolean asBefore =
        before
            .filter(old -> old.kind().equals(now.kind()) && old.content().equals(now.content()))
            .isPresent();
    if (isFolder) {
      differs |= touched && first(real, Act.LISTED) < replaced && !asBefore;
      differs |= touched && written == NEVER && found.get().wasMoved();
    } else if (written == NEVER) {
      differs |= touched || !footprint.opened.getOrDefault(path, real).equals(real);
    } else {
      differs |= wasRead && !asBefore;
    }
    return differs
        ? Optional.of(written == NEVER ? CHANGED : "it changes PATH, which it also uses")
        : Optional.empty();
  }

  private long first(String real, Act act) {
    return actsByRealPath.getOrDefault(real, Map.of()).getOrDefault(act, NEVER);
  }
}
