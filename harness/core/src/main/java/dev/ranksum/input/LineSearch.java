package dev.ranksum.input;

import dev.ranksum.text.Words;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Searches lines with a user's pattern, and gives up on a line where the pattern would backtrack
 * for ever.
 */
public final class LineSearch {
  private static final long MOST_STEPS = 200_000_000;

  private final Matcher matcher;
  private final Metered text = new Metered();

  public LineSearch(Pattern pattern) {
    matcher = pattern.matcher("");
  }

  /** Calls back for each match in the line, and says whether there was one. */
  public boolean search(String line, Lines from, Consumer<Matcher> onMatch) {
    text.line = line;
    text.steps = 0;
    matcher.reset(text);
    boolean found = false;
    try {
      while (matcher.find()) {
        found = true;
        onMatch.accept(matcher);
      }
    } catch (TooSlow | StackOverflowError e) {
      throw from.error(
          "the pattern "
              + Words.quoted(matcher.pattern().pattern())
              + " takes too long on this line. Start it with fixed text, and avoid nested repeats.");
    }
    return found;
  }

  private static final class TooSlow extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final class Metered implements CharSequence {
    private String line = "";
    private long steps;

    @Override
    public char charAt(int index) {
      if (++steps > MOST_STEPS) {
        throw new TooSlow();
      }
      return line.charAt(index);
    }

    @Override
    public int length() {
      return line.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return line.substring(start, end);
    }

    @Override
    public String toString() {
      return line;
    }
  }
}
