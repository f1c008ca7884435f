package dev.ranksum.launch.keep;

import static java.util.Objects.requireNonNull;

import dev.ranksum.launch.keep.Input.Aspect;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Some paths at one moment, as the host of a build sees them. */
final class PathStates {
  /**
   * What lies at a path.
   *
   * @param kind begins with the letter that find(1) has for its type
   * @param stamp the inode, the size, and the times of the last write and of the last change
   */
  record Found(String kind, String stamp) {
    boolean is(char type) {
      return kind.charAt(0) == type;
    }

    /** A file system that keeps only seconds may have rounded the time down. */
    boolean changedSince(BigDecimal moment) {
      BigDecimal changed = new BigDecimal(part(3));
      boolean coarse = changed.stripTrailingZeros().scale() <= 0;
      return changed.add(BigDecimal.valueOf(coarse ? 2 : 0)).compareTo(moment) >= 0;
    }

    /** Whether the last change was no write: it was moved, say. */
    boolean wasMoved() {
      return !part(2).equals(part(3));
    }

    private String part(int index) {
      return stamp.split(" ", -1)[index];
    }
  }

  private final Map<String, String> real = new HashMap<>();
  private final Map<String, Found> found = new HashMap<>();
  private final Map<String, Set<String>> names = new HashMap<>();
  private final Map<String, String> hashes;
  private final List<String> interpreters;

  /**
   * Looks.
   *
   * @param scripts {@code look.sh}, and others that are to run before it
   * @param executed programs whose interpreters are looked at too
   * @param known the hashes of files by their stamps, which spare reading those again
   */
  PathStates(
      HostScripts notes,
      List<String> scripts,
      Map<String, Set<Aspect>> paths,
      Collection<String> executed,
      Map<String, String> known)
      throws IOException, NoProof {
    notes.ask(
        notes.step(scripts),
        Map.of(
            "paths", paths.keySet(),
            "contents", having(Aspect.CONTENT, paths),
            "listed", having(Aspect.NAMES, paths),
            "executed", executed,
            "stamps", known.keySet()));
    interpreters = notes.list("interpreters");
    List<String> asked = notes.list("paths");
    List<String> resolved = notes.list("real");
    List<String> described = notes.list("found");
    if (asked.size() != resolved.size() || !described.contains("now")) {
      throw new NoProof("its files cannot be examined without GNU's coreutils and findutils");
    }
    for (int i = 0; i < asked.size(); i++) {
      real.put(asked.get(i), resolved.get(i));
    }
    for (int i = 0; i + 2 < described.size(); i += 3) {
      found.put(described.get(i), new Found(described.get(i + 1), described.get(i + 2)));
    }
    List<String> entries = notes.list("entries");
    for (int i = 0; i + 1 < entries.size(); i += 2) {
      names.computeIfAbsent(entries.get(i), folder -> new TreeSet<>()).add(entries.get(i + 1));
    }
    // An approval makes this folder, and must not cost a build.
    String sources = HostScripts.bytesOf(notes.places().sources());
    names.forEach(
        (folder, held) -> {
          if (real(folder).equals(real(sources))) {
            held.remove("dbaselines");
          }
        });
    hashes = new HashMap<>(known);
    for (String line : notes.list("hashes")) {
      behind(line.substring(66)).ifPresent(file -> hashes.put(file.stamp, line.substring(0, 32)));
    }
  }

  static List<String> having(Aspect aspect, Map<String, Set<Aspect>> paths) {
    return paths.entrySet().stream()
        .filter(path -> path.getValue().contains(aspect))
        .map(Map.Entry::getKey)
        .toList();
  }

  List<String> interpreters() {
    return interpreters;
  }

  /** The path without links. */
  String real(String path) {
    return real.getOrDefault(path, path);
  }

  /** What lies at the path itself, which may be a link. */
  Optional<Found> at(String path) {
    return Optional.ofNullable(found.get(path));
  }

  /** What the path leads to. */
  Optional<Found> behind(String path) {
    return at(real(path));
  }

  Input input(String path, Set<Aspect> aspects) {
    Optional<Found> file = behind(path).filter(one -> one.is('f'));
    String kind =
        String.join(
            "\n",
            at(path).filter(one -> one.is('l')).map(Found::kind).orElse(""),
            real(path).equals(path) ? "" : real(path),
            behind(path).map(Found::kind).orElse(""));
    String content = "";
    if (aspects.contains(Aspect.NAMES)) {
      content = Digest.of(String.join("/", names.getOrDefault(path, Set.of())));
    } else if (aspects.contains(Aspect.CONTENT) && file.isPresent()) {
      content = hashes.getOrDefault(file.get().stamp, file.get().stamp);
    }
    String time =
        file.filter(one -> aspects.contains(Aspect.TIME))
            .map(one -> one.part(1) + " " + one.part(2))
            .orElse("");
    return new Input(aspects, kind, content, time);
  }

  /** The hashes by their stamps, for the files whose next change is sure to alter the stamp. */
  Map<String, String> settledHashes() {
    BigDecimal now = new BigDecimal(requireNonNull(found.get("now")).part(3));
    Map<String, String> settled = new HashMap<>();
    for (Found file : found.values()) {
      if (hashes.containsKey(file.stamp) && !file.changedSince(now)) {
        settled.put(file.stamp, hashes.get(file.stamp));
      }
    }
    return settled;
  }
}
