package dev.ranksum.experiment.reach;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.profile.code.Located;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** The changed files of a project. It knows them again in the copies that a build has made. */
public final class ChangedCode {
  private static final int HASH = 64;

  /**
   * What some paths of a case stand for.
   *
   * @param files the name of the changed file behind each path that has one
   * @param doubted changed files that a path may have been made of, with other lines
   */
  record Matches(Map<String, String> files, Set<String> doubted) {}

  private final Path root;
  private final List<ChangedFile> files;
  private final Map<String, List<ChangedFile>> byStem;

  /** For each name without its folder, how many of the project's files have it. */
  private final Map<String, Long> namesakes;

  /** With the names of {@code all} the project's files. */
  public ChangedCode(Path root, List<ChangedFile> files, Collection<String> all) {
    this.root = root;
    this.files = List.copyOf(files);
    byStem = files.stream().collect(groupingBy(file -> stemOf(file.name())));
    namesakes = all.stream().collect(groupingBy(FilenameUtils::getName, counting()));
  }

  List<ChangedFile> files() {
    return files;
  }

  /** Whether any file of the project has a name, in any folder. */
  boolean hasAFileNamed(String name) {
    return namesakes.containsKey(name);
  }

  /**
   * The changed statements of all the files that a path may stand for; empty if there is no such
   * file.
   */
  Optional<BitSet> linesBehind(String path) {
    return candidates(path).stream()
        .map(ChangedFile::statements)
        .reduce(
            (all, more) -> {
              all.or(more);
              return all;
            });
  }

  /** A preprocessor makes {@code solver.f90} of {@code solver.F90}. */
  private List<ChangedFile> candidates(String path) {
    String name = FilenameUtils.getName(path);
    return byStem.getOrDefault(stemOf(path), List.of()).stream()
        .filter(file -> !hasAFileNamed(name) || FilenameUtils.getName(file.name()).equals(name))
        .toList();
  }

  private static String stemOf(String path) {
    return FilenameUtils.getName(path).split("\\.", 2)[0];
  }

  /** Files are known by their content. One that the build has deleted is known by its path. */
  Matches match(Collection<String> paths, Workbench bench) throws IOException {
    List<String> wanted =
        paths.stream().distinct().filter(path -> !candidates(path).isEmpty()).toList();
    Map<String, String> hashes = new HashMap<>();
    for (String line :
        bench.ask("sha256sum --", wanted.stream().filter(path -> path.startsWith("/")).toList())) {
      if (line.length() > HASH + 2) {
        hashes.put(line.substring(HASH + 2), line.substring(0, HASH));
      }
    }
    Matches matches = new Matches(new HashMap<>(), new HashSet<>());
    for (String path : wanted) {
      String hash = hashes.get(path);
      Optional<String> named = bench.sources().behind(path).map(Located.SourceFile::name);
      if (named.isPresent()
          && (hash == null || hash.equals(Digest.of(root.resolve(named.get()))))) {
        candidates(path).stream()
            .filter(file -> file.name().equals(named.get()))
            .filter(file -> hash == null || hash.equals(file.hash()))
            .forEach(file -> matches.files().put(path, file.name()));
        if (matches.files().containsKey(path) || named(named.get()).isEmpty()) {
          continue;
        }
      }
      List<ChangedFile> same =
          candidates(path).stream()
              .filter(file -> hash == null ? isOnlyFileNamedAs(path) : hash.equals(file.hash()))
              .toList();
      if (same.size() == 1) {
        matches.files().put(path, same.get(0).name());
      } else {
        candidates(path).forEach(file -> matches.doubted().add(file.name()));
      }
    }
    return matches;
  }

  Optional<ChangedFile> named(String name) {
    return candidates(name).stream().filter(file -> file.name().equals(name)).findFirst();
  }

  private boolean isOnlyFileNamedAs(String path) {
    return namesakes.getOrDefault(FilenameUtils.getName(path), 0L) == 1;
  }
}
