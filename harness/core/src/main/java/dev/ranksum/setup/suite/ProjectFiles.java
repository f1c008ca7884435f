package dev.ranksum.setup.suite;

import dev.ranksum.files.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The files of a project itself, without those of its builds, environments and libraries. */
final class ProjectFiles {
  private static final int DEEPEST = 5;
  private static final long MOST_BYTES = 1 << 20;
  private static final Pattern OF_OTHERS =
      Pattern.compile(
          "(?i)\\.(?!github|ci|circleci|gitlab).*|_deps|ext(ern(als?)?)?|pybind11|nanobind|googletest|(third|3rd).?party|vendor"
              + "|subprojects|node_modules|site-packages|reports|baselines");
  private static final List<String> MARKS_OF_OTHERS =
      List.of("CMakeCache.txt", "pyvenv.cfg", "conda-meta", ".git");

  private ProjectFiles() {}

  /** Those whose names match a pattern. */
  static List<Path> in(Path root, String names) throws IOException {
    List<Path> found = new ArrayList<>();
    search(root, Pattern.compile(names), 0, found);
    return found;
  }

  private static void search(Path folder, Pattern names, int depth, List<Path> found)
      throws IOException {
    for (Path child : Trees.children(folder)) {
      String name = child.getFileName().toString();
      if (!Files.isReadable(child)) {
        continue;
      }
      if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
        if (depth < DEEPEST
            && !OF_OTHERS.matcher(name).matches()
            && MARKS_OF_OTHERS.stream().noneMatch(mark -> Files.exists(child.resolve(mark)))) {
          search(child, names, depth + 1, found);
        }
      } else if (names.matcher(name).matches()
          && Files.isRegularFile(child)
          && Files.size(child) <= MOST_BYTES) {
        found.add(child);
      }
    }
  }
}
