package dev.ranksum.suite;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.spec.LateText;
import dev.ranksum.text.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a runner's script has printed, and where.
 *
 * @param places the folders as that script saw them
 * @param builtFrom the folder that the builds took the sources from, which for a kept build of
 *     another revision is a copy
 */
public record TestListing(Path output, LateText.Places places, String builtFrom) {
  /** No command can hold a NUL. */
  private static final String MARK = "\0";

  /**
   * One word of the listing as shell text, in which the folders of the sources and the builds are
   * marked. Only {@link #late} takes that.
   */
  public String quote(String word) {
    String marked = word;
    // A build may lie among the sources.
    for (Map.Entry<String, String> build : places.builds().entrySet()) {
      marked = mark(marked, build.getValue(), build.getKey());
    }
    return Shell.quote(mark(marked, builtFrom, ""));
  }

  public String join(List<String> words) {
    return words.stream().map(this::quote).collect(joining(" "));
  }

  private static String mark(String word, String folder, String name) {
    return !word.contains(folder)
        ? word
        : word.replaceAll(
            "(?<![\\w./-]{3})" + Pattern.quote(folder) + "(?![\\w.-])",
            Matcher.quoteReplacement(MARK + name + MARK));
  }

  /** Shell text that reads alike at every revision, and names the right folders at each. */
  public LateText late(String shell) {
    return shell.contains(MARK)
        ? new Marked(shell, places.sourceDir(), builtFrom)
        : new LateText.Fixed(shell);
  }

  private record Marked(String shell, String source, String builtFrom) implements LateText {
    @Override
    public String render(Places places) {
      String[] parts = shell.split(MARK, -1);
      for (int i = 1; i < parts.length; i += 2) {
        String sources = places.sourceDir().equals(source) ? builtFrom : places.sourceDir();
        parts[i] =
            (parts[i].isEmpty() ? sources : places.builds().getOrDefault(parts[i], parts[i]))
                .replace("'", "'\\''");
      }
      return String.join("", parts);
    }

    @Override
    public boolean needsSource() {
      return true;
    }
  }
}
