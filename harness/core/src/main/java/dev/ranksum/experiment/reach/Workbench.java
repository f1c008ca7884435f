package dev.ranksum.experiment.reach;

import dev.ranksum.experiment.inspect.SourceFiles;
import dev.ranksum.files.Text;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;

/**
 * Where a case was built.
 *
 * @param asker runs a script there, and gives the file with what it has printed
 * @param folders those with the project's sources and builds, as the case sees them
 */
public record Workbench(IOFunction<String, Path> asker, SourceFiles sources, List<String> folders) {
  private static final Pattern OF_THE_SYSTEM =
      Pattern.compile("/(usr/(?!local/|src/)|lib\\w*/).*|.*/include/c\\+\\+/.*");
  private static final Pattern OF_NO_PROJECT = Pattern.compile("[^/].*|.*/libranksum[^/]*");

  /** A script travels in one argument, which Linux limits to 128 kB. */
  private static final int LONGEST_SCRIPT = 60_000;

  /** Whether a file lies among the project's sources and builds. */
  boolean holds(String path) {
    return folders.stream().anyMatch(folder -> path.startsWith(folder + "/"));
  }

  boolean isOfTheSystem(String path) {
    return !holds(path) && OF_THE_SYSTEM.matcher(path).matches();
  }

  /** Whether a program or a library may have code of the project. */
  boolean isWorthALook(String object) {
    return !isOfTheSystem(object) && !OF_NO_PROJECT.matcher(object).matches();
  }

  /** The lines that a command prints for any number of arguments. */
  List<String> ask(String command, List<String> arguments) throws IOException {
    List<String> lines = new ArrayList<>();
    for (int next = 0; next < arguments.size(); ) {
      StringBuilder script = new StringBuilder(command);
      while (next < arguments.size() && script.length() < LONGEST_SCRIPT) {
        script.append(' ').append(Shell.quote(arguments.get(next++)));
      }
      Text.read(asker.apply(script.toString())).lines().forEach(lines::add);
    }
    return lines;
  }
}
