package dev.ranksum.run.base;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where shell commands reach into the work tree, wherever they are run. */
final class WorkTreePaths {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+)\\}?\"?");
  private static final Pattern TOP_BY_GIT = Pattern.compile("git rev-parse --show-toplevel[)`]\"?");

  /** A shell sets these anew. */
  private static final Set<String> LOCAL = Set.of("PWD", "OLDPWD", "PATH");

  private WorkTreePaths() {}

  /**
   * The paths that are spelt out, or start with a variable or with git's answer.
   *
   * @param roots the names of the work tree, of which the last is its top
   */
  static List<Path> in(String commands, List<Path> roots, Map<String, String> environment) {
    String text =
        VARIABLE
            .matcher(commands)
            .replaceAll(
                variable ->
                    Matcher.quoteReplacement(
                        LOCAL.contains(variable.group(1))
                            ? ""
                            : environment.getOrDefault(variable.group(1), "")));
    text =
        TOP_BY_GIT
            .matcher(text)
            .replaceAll(Matcher.quoteReplacement(roots.get(roots.size() - 1).toString()));
    String anyRoot =
        roots.stream().map(root -> Pattern.quote(root.toString())).collect(joining("|"));
    return Pattern.compile("(" + anyRoot + ")(/[^\\s'\";|&):]*|(?![^\\s'\";|&):]))")
        .matcher(text)
        .results()
        .map(path -> Path.of(path.group()))
        .toList();
  }
}
