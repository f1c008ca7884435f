package dev.ranksum.cli.terminal;

import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.io.Console;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Prints for people. Users' text cannot steer the terminal, and colour is used only where someone
 * watches.
 */
public final class Terminal {
  private static final int WIDEST_COLUMN = 60;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean live;

  public Terminal(PrintWriter out, PrintWriter err, boolean embedded) {
    this.out = out;
    this.err = err;
    live =
        !embedded
            && System.getenv("CI") == null
            && !"dumb".equals(System.getenv("TERM"))
            && isTerminal();
  }

  /** Whether lines can be drawn over. */
  public boolean isLive() {
    return live;
  }

  public PrintWriter raw() {
    return out;
  }

  public void line(String text) {
    out.println(shown(text));
  }

  public void error(String text) {
    err.println(shown(text));
  }

  /** Replaces the current line, and does not end it. */
  void status(String text) {
    out.append(ERASE_LINE).append(text).flush();
  }

  /** Says how many rows {@code --top} has left out, if any. */
  void beyondTop(int rows) {
    if (rows > 0) {
      line("and " + rows + " more; see --top");
    }
  }

  private static String shown(String text) {
    return GitHubActions.inert(Words.printable(text));
  }

  /** A line that starts with a verdict. */
  public void line(String before, Verdict verdict, String after) {
    String word = String.format(Locale.ROOT, "%-12s", verdict);
    int colour =
        verdict.isRed() ? 31 : verdict == Verdict.PASSED || verdict == Verdict.IMPROVED ? 32 : 33;
    boolean coloured = live && System.getenv("NO_COLOR") == null;
    out.println(
        before
            + (coloured ? "\u001b[" + colour + "m" + word + "\u001b[0m" : word)
            + " "
            + shown(after));
  }

  /**
   * Rows in columns, of which the first {@code textColumns} are flush left and the others flush
   * right.
   */
  public void table(List<List<String>> rows, int textColumns) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] =
            Math.max(widths[column], Math.min(WIDEST_COLUMN, row.get(column).length()));
      }
    }
    for (List<String> row : rows) {
      StringJoiner text = new StringJoiner("  ");
      for (int column = 0; column < row.size(); column++) {
        String padding = " ".repeat(Math.max(0, widths[column] - row.get(column).length()));
        text.add(column < textColumns ? row.get(column) + padding : padding + row.get(column));
      }
      line(text.toString().stripTrailing());
    }
  }

  /**
   * Java 22 to 24 have a console in a pipe too, and tell the two apart by a method that 17 lacks.
   */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isTerminal() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }
}
