package dev.ranksum.instrument;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Resource;
import java.util.List;

/**
 * Carries an instrument's source files to where a case is built, inside the script of its build.
 */
public final class Sources {
  private Sources() {}

  /** Shell commands that write some resources of this package's tree into the working directory. */
  public static String script(List<String> paths) {
    return paths.stream()
        .map(
            path ->
                "cat >"
                    + path.substring(path.lastIndexOf('/') + 1)
                    + " <<'END_OF_FILE'\n"
                    + Resource.text(Sources.class, path)
                    + "END_OF_FILE\n")
        .collect(joining());
  }
}
