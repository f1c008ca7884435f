package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.text.Digest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files beyond the sources that a build is seen to use, such as an installed library. */
final class Outside {
  /** Where compilers, CMake and Ninja list the files that they have used. */
  private static final Pattern LISTS =
      Pattern.compile(".+\\.d|\\.ninja_deps|CMakeCache\\.txt|Makefile\\.cmake|link\\.txt");

  private static final Pattern ABSOLUTE_PATH =
      Pattern.compile("(?:(?<search>-[IL] ?|-isystem ?)|(?<![\\w./+-]))(?<path>/[\\w./+@-]+)");

  private static final int DEEPEST = 3;

  private Outside() {}

  /** The absolute paths in a build's lists of dependencies, and in the commands that it printed. */
  static Set<String> namedBy(Path folder, Snapshot products, Path printed) throws IOException {
    Set<String> paths = new HashSet<>();
    for (String product : products.files().keySet()) {
      Path file = folder.resolve(product);
      if (LISTS.matcher(FileKind.nameOf(product)).matches() && Files.isRegularFile(file)) {
        collect(file, paths);
      }
    }
    collect(printed, paths);
    return paths;
  }

  /** A folder counts only where a compiler is told to search it. */
  private static void collect(Path text, Set<String> paths) throws IOException {
    try (Stream<String> lines = Files.lines(text, ISO_8859_1)) {
      lines.forEach(
          line -> {
            for (Matcher found = ABSOLUTE_PATH.matcher(line); found.find(); ) {
              String path = found.group("path");
              if (!paths.contains(path)
                  && (new File(path).isFile()
                      || (found.group("search") != null && new File(path).isDirectory()))) {
                paths.add(path);
              }
            }
          });
    }
  }

  /** For each path, a text that changes when the file does, or one in the folder. */
  static Map<String, String> stamps(Collection<String> paths) {
    Map<String, String> stamps = new TreeMap<>();
    paths.forEach(path -> stamps.put(path, stamp(new File(path), DEEPEST)));
    return stamps;
  }

  private static String stamp(File file, int depth) {
    if (!file.isDirectory()) {
      return file.length() + " " + file.lastModified();
    }
    File[] children = depth == 0 ? null : file.listFiles();
    return Digest.of(
        Stream.ofNullable(children)
            .flatMap(Stream::of)
            .sorted()
            .map(child -> child.getName() + " " + stamp(child, depth - 1))
            .collect(Collectors.joining("\n")));
  }
}
