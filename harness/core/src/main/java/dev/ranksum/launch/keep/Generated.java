package dev.ranksum.launch.keep;

import dev.ranksum.vcs.Fingerprints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The products that no compiler has made, such as a generated header or a copy of some data. Unlike
 * a binary, they do not show what they are made of.
 *
 * @param files those that each edit must make again, unless they are copies of unchanged sources
 * @param origins the files that are not followed as sources, and of which a product is a copy
 */
record Generated(Set<String> files, Set<Path> origins) {
  /** What compilers and build systems write for their own use. */
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "(.*/)?((CMakeFiles|\\.deps|\\.git|\\.github|meson-(private|info|logs))/.*|CMakeCache\\.txt|compile_commands\\.json|\\.ninja_\\w+"
              + "|.+\\.(d|mod|smod|lo|la|lai|gcno|optrpt))");

  private static final long SECOND = 1_000_000_000;

  /**
   * Sorts the products that a build has added.
   *
   * @param before the products of the last build; empty for one that started afresh
   */
  static Generated among(
      Snapshot products, Snapshot before, Path folder, SourceTree tree, SourceTree.Reading sources)
      throws IOException {
    long configured = before.files().isEmpty() ? configured(products) : 0;
    Map<String, List<String>> leftOut =
        sources.leftOut().stream().collect(Collectors.groupingBy(FileKind::nameOf));
    Generated found = new Generated(new TreeSet<>(), new HashSet<>());
    for (String product : products.files().keySet()) {
      Path file = folder.resolve(product);
      if (before.has(product)
          || products.modified(product) <= configured
          || isBookkeeping(product, tree)
          || (Files.size(file) == 0 && product.contains("stamp"))
          || Binaries.isOne(file)) {
        continue;
      }
      boolean copied = false;
      for (String namesake : leftOut.getOrDefault(FileKind.nameOf(product), List.of())) {
        Path origin = tree.top().resolve(namesake);
        if (Files.isReadable(origin) && Files.mismatch(origin, file) < 0) {
          found.origins.add(origin);
          copied = true;
        }
      }
      if (!copied) {
        found.files.add(product);
      }
    }
    return found;
  }

  private static boolean isBookkeeping(String product, SourceTree tree) {
    Path counterpart = tree.project().root().resolve(product);
    return BOOKKEEPING.matcher(product).matches()
        || Set.of(FileKind.RULES, FileKind.ASIDE).contains(FileKind.of(product))
        || tree.project().isBookkeeping(counterpart)
        || Fingerprints.isSetUp(tree.project(), counterpart);
  }

  /**
   * When CMake, Meson or {@code configure} had done, or 0. What they write, such as {@code
   * config.h}, they bring up to date each time.
   */
  private static long configured(Snapshot products) {
    Predicate<String> isLast =
        has(products, "config.log")
            ? named("config.log")
            : has(products, "CMakeCache.txt")
                ? named("Makefile").or(named("build.ninja"))
                : named("build.ninja");
    long time =
        products.files().keySet().stream()
            .filter(isLast)
            .mapToLong(products::modified)
            .min()
            .orElse(0);
    // Where a file system keeps only seconds, the build may have begun within the same one.
    return time > 0 && time % SECOND == 0 ? time - 1 : time;
  }

  private static boolean has(Snapshot products, String name) {
    return products.files().keySet().stream().anyMatch(named(name));
  }

  private static Predicate<String> named(String name) {
    return path -> FileKind.nameOf(path).equals(name);
  }
}
