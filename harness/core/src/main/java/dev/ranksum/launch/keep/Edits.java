package dev.ranksum.launch.keep;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What has changed in the sources since the last build, and whether a build system can be left to
 * follow it. Only edits of code qualify, and afterwards the binaries must show that it did.
 */
final class Edits {
  private static final String CMAKES = "CMakeFiles/";

  private final Ledger last;
  private final SourceTree.Reading now;
  private final Path folder;
  private final Includes includes = new Includes();
  private final List<String> changed = new ArrayList<>();

  /** Those, and the edits that could only reach the build as data. */
  private final List<String> touched = new ArrayList<>();

  /** Compares the sources in {@code top} with those that were built into {@code folder}. */
  Edits(Ledger last, SourceTree.Reading now, Path top, Path folder) throws IOException {
    this.last = last;
    this.now = now;
    this.folder = folder;
    changed.addAll(last.sources().differences(now.files()));
    changed.removeIf(file -> last.strays().contains(file) && !now.files().has(file));
    if (!changed.isEmpty()) {
      includes.read(top, now.files().files().keySet(), now.leftOut());
      includes.read(folder, last.products().files().keySet(), List.of());
      changed.removeIf(file -> isUnused(file, FileKind.ASIDE));
      touched.addAll(changed);
      changed.removeIf(file -> isUnused(file, FileKind.PROSE));
    }
  }

  private boolean isUnused(String file, FileKind kind) {
    return FileKind.of(file) == kind && !now.mentions().names(file) && !includes.isIncluded(file);
  }

  List<String> files() {
    return changed;
  }

  /** Why the folder cannot be built on, if it cannot. */
  Optional<String> obstacle() {
    long built = last.products().lastModified();
    return changed.stream().flatMap(file -> obstacle(file, built).stream()).findFirst();
  }

  private Optional<String> obstacle(String file, long built) {
    if (!now.files().has(file)) {
      return Optional.of(file + " is gone");
    }
    if (!last.sources().has(file)) {
      return Optional.of(file + " is new");
    }
    if (!FileKind.of(file).isCode() || now.mentions().forces(file)) {
      return Optional.of(file + " has changed");
    }
    return now.files().modified(file) > built
        ? Optional.empty()
        : Optional.of(file + " has changed, and its time is not after the last build's");
  }

  /** What the build has failed to make again, now that the folder holds {@code products}. */
  Optional<String> missedIn(Snapshot products) throws IOException {
    if (touched.isEmpty()) {
      return Optional.empty();
    }
    Set<String> rewritten = rewrittenIn(products);
    Optional<String> stale = generatedLeftIn(products, rewritten);
    return stale.isPresent() || changed.isEmpty() ? stale : binaryLeftIn(products, rewritten);
  }

  private Optional<String> generatedLeftIn(Snapshot products, Set<String> rewritten) {
    Set<String> edited = touched.stream().map(FileKind::nameOf).collect(toSet());
    // A folder that is copied whole would lack a new file.
    boolean nothingNew = touched.stream().allMatch(last.sources()::has);
    Set<List<String>> unchanged =
        now.files().files().keySet().stream()
            .filter(file -> nothingNew && !edited.contains(FileKind.nameOf(file)))
            .map(now.files()::nameAndContent)
            .collect(toSet());
    return last.generated().stream()
        .filter(
            product ->
                !rewritten.contains(product)
                    && !unchanged.contains(products.nameAndContent(product)))
        .sorted()
        .findFirst()
        .map(
            product ->
                touched.get(0)
                    + " has changed, and the build left "
                    + product
                    + ", which may be made from it, as it was");
  }

  private Optional<String> binaryLeftIn(Snapshot products, Set<String> rewritten)
      throws IOException {
    Map<String, String> causes = causes(products);
    Set<String> sources =
        Stream.concat(now.files().files().keySet().stream(), products.files().keySet().stream())
            .filter(file -> FileKind.of(file) == FileKind.SOURCE)
            .map(FileKind::nameOf)
            .collect(toSet());
    boolean byCmake = products.files().keySet().stream().anyMatch(file -> file.contains(CMAKES));
    Set<String> compiled = new HashSet<>();
    Set<String> clearedByCmake = new HashSet<>();
    Map<String, String> leftOver = new TreeMap<>();
    for (String product : products.files().keySet()) {
      Optional<Set<String>> held = Binaries.namesIn(folder.resolve(product), sources);
      Set<String> names = new HashSet<>(held.orElse(Set.of()));
      // A stripped binary may be made of anything. Only CMake can be trusted to have known.
      if (held.isPresent() && names.isEmpty() && !byCmake && !rewritten.contains(product)) {
        return Optional.of(
            changed.get(0) + " has changed, and " + product + " does not show what it is made of");
      }
      names.retainAll(causes.keySet());
      if (rewritten.contains(product)) {
        compiled.addAll(names);
      } else if (product.contains(CMAKES)) {
        // CMake has the compiler's own list of what an object depends on.
        clearedByCmake.addAll(names);
      } else {
        names.forEach(name -> leftOver.putIfAbsent(name, product));
      }
    }
    leftOver.keySet().removeAll(clearedByCmake);
    return leftOver.entrySet().stream()
        .map(
            old ->
                causes.get(old.getKey())
                    + " has changed, and the build left "
                    + old.getValue()
                    + " as it was")
        .findFirst()
        .or(
            () ->
                changed.stream()
                    .filter(
                        file ->
                            includes.sourcesReachedBy(file).stream().noneMatch(compiled::contains))
                    .map(file -> file + " has changed, and no new binary shows it")
                    .findFirst());
  }

  /** Whether the build has written an object anew. */
  boolean wasCompiledAgain(Snapshot products) {
    return rewrittenIn(products).stream().anyMatch(product -> product.endsWith(".o"));
  }

  private Set<String> rewrittenIn(Snapshot products) {
    return new HashSet<>(
        products.differences(last.products(), entry -> List.of(entry.content(), entry.modified())));
  }

  /** For the name of each source that must be compiled again, the file that makes it so. */
  private Map<String, String> causes(Snapshot products) {
    Set<String> files = new TreeSet<>(changed);
    products.differences(last.products()).stream()
        .filter(product -> product.endsWith(".mod") || product.endsWith(".smod"))
        .forEach(files::add);
    Map<String, String> causes = new TreeMap<>();
    files.forEach(
        file -> includes.sourcesReachedBy(file).forEach(name -> causes.putIfAbsent(name, file)));
    return causes;
  }
}
