package dev.ranksum.setup.suite;

import dev.ranksum.files.Text;
import dev.ranksum.setup.trial.Workshop;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The tests that CMake has written into a build's folder.
 *
 * @param roots the folders in which ctest must start to find them; empty text for the top
 * @param configuration for ctest's {@code -C}; empty if it lists as many without
 * @param count of them all
 * @param enabled how many are not {@code DISABLED}
 * @param text their commands and properties
 */
record TestFiles(List<String> roots, String configuration, int count, int enabled, String text) {
  static final TestFiles NONE = new TestFiles(List.of(), "", 0, 0, "");
  static final String NAME = "CTestTestfile.cmake";

  private static final Pattern COUNTS = Pattern.compile("(?m)^(\\d+) (\\d+) (\\d+) \\./?(.*)$");

  static TestFiles in(Workshop workshop, Path folder, CmakeCache cache) throws IOException {
    String configuration = cache.buildType().isEmpty() ? "Release" : cache.buildType();
    String script =
        "set -- "
            + Shell.join(List.of(folder.toString(), configuration))
            + "\n"
            + Resource.text(TestFiles.class, "count.sh");
    List<String> roots = new ArrayList<>();
    int count = 0;
    int enabled = 0;
    int unconfigured = 0;
    for (MatchResult line : COUNTS.matcher(workshop.ask(script).output()).results().toList()) {
      if (!line.group(1).equals("0") && (line.group(4).isEmpty() || Shell.isPlain(line.group(4)))) {
        roots.add(line.group(4));
        count += Integer.parseInt(line.group(1));
        enabled += Integer.parseInt(line.group(2));
        unconfigured += Integer.parseInt(line.group(3));
      }
    }
    StringBuilder text = new StringBuilder();
    for (Path file : named(folder, NAME)) {
      text.append(Text.read(file).replaceAll("(?m)^(#|subdirs\\().*", ""));
    }
    return new TestFiles(
        roots, unconfigured < count ? configuration : "", count, enabled, text.toString());
  }

  /** The files of one name that CMake writes into each folder of a build. */
  static List<Path> named(Path folder, String name) throws IOException {
    try (Stream<Path> files =
        Files.find(
            folder, Integer.MAX_VALUE, (file, is) -> is.isRegularFile() && file.endsWith(name))) {
      return files.toList();
    }
  }

  /** What follows {@code ctest:} in the scenario. */
  String arguments() {
    return "app"
        + (roots.size() == 1 && !roots.get(0).isEmpty() ? "/" + roots.get(0) : "")
        + (configuration.isEmpty() ? "" : " -C " + Shell.quote(configuration));
  }
}
