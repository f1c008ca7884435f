package dev.ranksum.maven;

import dev.ranksum.cli.Ranksum;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs one {@code ranksum} command inside Maven. */
abstract class RanksumMojo extends AbstractMojo {
  private static final Map<Integer, String> MEANINGS =
      Map.of(
          1, "a regression or a changed result",
          2, "bad usage or input",
          3, "a failed case, or a gate that vanished",
          4, "something that ranksum.failOn names");

  /** The folder that holds scenarios/ and baselines/. */
  @Parameter(property = "ranksum.root", defaultValue = "${basedir}")
  private File root = new File("");

  /** What was given with -D. */
  @Parameter(defaultValue = "${session.userProperties}", readonly = true)
  private Properties given = new Properties();

  final void run(String command, List<String> options) throws MojoFailureException {
    GoalProperties.warnings(given.stringPropertyNames()).forEach(getLog()::warn);
    // Maven shows the libraries' own logging, which says nothing that Ranksum's messages do not.
    for (String library : List.of("org.testcontainers", "com.github.dockerjava")) {
      System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log." + library, "off");
    }
    Path folder = root.toPath().toAbsolutePath().normalize();
    boolean hasLauncher =
        Files.isExecutable(folder.resolve("ranksum"))
            && Files.isRegularFile(folder.resolve("ranksum"));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-C",
                folder.toString(),
                "--called-as",
                hasLauncher ? "./ranksum" : "mvn",
                command));

    arguments.addAll(options);
    // Under mvn -q, only a run that fails shows its findings.
    List<String> unseen = new ArrayList<>();
    int exitCode;
    try (PrintWriter out =
            new PrintWriter(
                new LogWriter(getLog().isInfoEnabled() ? getLog()::info : unseen::add));
        PrintWriter err = new PrintWriter(new LogWriter(getLog()::error))) {
      exitCode = Ranksum.execute(arguments, out, err);
    }
    if (exitCode != 0) {
      unseen.forEach(getLog()::error);
      throw new MojoFailureException(
          "Ranksum found "
              + MEANINGS.get(exitCode)
              + " (exit code "
              + exitCode
              + "). The details are above.");
    }
  }

  /** Whether a file exists, by its path from the root or from where Maven runs. */
  final boolean exists(String path) {
    return new File(path).exists() || new File(root, path).exists();
  }

  static List<String> flag(String name, boolean set) {
    return set ? List.of(name) : List.of();
  }

  static List<String> option(String name, @Nullable String value) {
    return value == null || value.isBlank() ? List.of() : List.of(name + "=" + value);
  }

  static List<String> repeated(String name, @Nullable String list) {
    return values(list).stream().map(value -> name + "=" + value).toList();
  }

  /** A comma separates values, except between the brackets of a case's id, which may be nested. */
  static List<String> values(@Nullable String list) {
    if (list == null) {
      return List.of();
    }
    List<String> values = new ArrayList<>();
    int depth = 0;
    int end = list.length();
    // From the right, since a glob such as *,ranks=4] has only the closing bracket.
    for (int at = end - 1; at >= 0; at--) {
      char letter = list.charAt(at);
      depth = Math.max(0, depth + (letter == ']' ? 1 : letter == '[' ? -1 : 0));
      if (letter == ',' && depth == 0) {
        values.add(0, list.substring(at + 1, end));
        end = at;
      }
    }
    values.add(0, list.substring(0, end));
    return values.stream().map(String::strip).filter(value -> !value.isEmpty()).toList();
  }
}
