package dev.ranksum.experiment.outline;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the lines of the preprocessor, and makes a part of each branch of an {@code #if}. */
final class Preprocessor {
  /** What a line is to the preprocessor. */
  enum Turn {
    NONE,
    IF,
    ELSE,
    END,
    OTHER
  }

  private static final Pattern DIRECTIVE = Pattern.compile("\\s*+#\\s*+(\\w*+)\\s*+(\\w*+)");

  private final Outline outline;
  private final Deque<Integer> branches = new ArrayDeque<>();
  private boolean goesOn;

  Preprocessor(Outline outline) {
    this.outline = outline;
  }

  /** Takes each line in turn. */
  Turn take(int number, String line) {
    Matcher directive = DIRECTIVE.matcher(line);
    boolean continues = goesOn;
    if (!continues && !directive.lookingAt()) {
      return Turn.NONE;
    }
    goesOn = line.endsWith("\\");
    if (continues) {
      outline.mark(number, Outline.Content.DECLARATION);
      return Turn.OTHER;
    }
    String word = directive.group(1);
    if (word.startsWith("if")) {
      branches.push(number);
      return Turn.IF;
    }
    if ((word.startsWith("el") || word.equals("endif")) && !branches.isEmpty()) {
      outline.addPart(branches.pop(), number);
      if (word.equals("endif")) {
        return Turn.END;
      }
      branches.push(number);
      return Turn.ELSE;
    }
    boolean acts = word.equals("pragma") && directive.group(2).matches("omp|acc");
    outline.mark(number, acts ? Outline.Content.STATEMENT : Outline.Content.DECLARATION);
    return Turn.OTHER;
  }
}
