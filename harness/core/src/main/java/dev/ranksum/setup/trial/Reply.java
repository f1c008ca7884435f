package dev.ranksum.setup.trial;

import dev.ranksum.text.Words;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How a script ended.
 *
 * @param output what it printed; of a long text, the start and the end
 */
public record Reply(boolean succeeded, boolean timedOut, double seconds, String output) {
  private static final Pattern CAUSE =
      Pattern.compile(
          "(?i)\\berror\\b|undefined reference|not found|^usage:|cannot |must |no such file|\\*\\*\\* \\w");
  private static final int LONGEST_CAUSE = 200;

  /**
   * What Open MPI adds when a rank fails: blocks between rules, and lines with a process's name.
   */
  private static final Pattern LAUNCHERS_WORDS =
      Pattern.compile("(?ms)^-{50,}$.*?^-{50,}$|^\\[[^\\]\\n]+:\\d+\\][^\\n]*");

  /** How it ended, for a line of progress. */
  public String ending() {
    return succeeded ? "ok" : timedOut ? "out of time" : "failed: " + cause();
  }

  /** The words that best say why it failed: the first error, or else what it printed last. */
  public String cause() {
    List<String> own = linesOf(LAUNCHERS_WORDS.matcher(output).replaceAll(""));
    List<String> lines = own.isEmpty() ? linesOf(output) : own;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (CAUSE.matcher(line).find()) {
        // CMake gives the place in one line, and the cause in the next.
        boolean goesOn = line.endsWith(":") && i + 1 < lines.size();
        return Words.shortened(goesOn ? line + " " + lines.get(i + 1) : line, LONGEST_CAUSE);
      }
    }
    return lines.isEmpty()
        ? "it printed nothing"
        : Words.shortened(lines.get(lines.size() - 1), LONGEST_CAUSE);
  }

  private static List<String> linesOf(String text) {
    return text.lines()
        .map(String::strip)
        .filter(line -> line.chars().anyMatch(Character::isLetter))
        .toList();
  }
}
