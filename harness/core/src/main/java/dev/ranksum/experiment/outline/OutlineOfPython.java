package dev.ranksum.experiment.outline;

import java.util.List;
import java.util.regex.Pattern;

/** Reads Python. Each statement is a part, since a trace may name any one of its lines. */
final class OutlineOfPython {
  private static final Pattern TOKENS =
      Pattern.compile(
          "(?s)(#[^\n]*+)"
              + "|(\"\"\"|''')(?:[^\"'\\\\]++|\\\\.|(?!\\2)[\"'])*+\\2"
              + "|\"(?:[^\"\\\\\n]++|\\\\\r?.)*+\"|'(?:[^'\\\\\n]++|\\\\\r?.)*+'");

  /** Python runs nothing for these, or does not in every version. */
  private static final Pattern DOES_NOTHING =
      Pattern.compile(
          "[rRuU]?[\"\\s]*+|(?:else|try|finally)\\s*+:|pass|\\.\\.\\.|(?:global|nonlocal)\\s[^;]*+|(?!(?:except|else|try|finally)\\b)\\w++\\s*+:[^=(]*+");

  private OutlineOfPython() {}

  static Outline of(String text) {
    Uncommented lines = Uncommented.of(text, TOKENS);
    List<String> bare = lines.bare();
    Outline outline = new Outline(lines.code());
    int first = 1;
    long depth = 0;
    for (int last = 1; last <= bare.size(); last++) {
      String line = bare.get(last - 1);
      depth = Math.max(0, depth + count(line, "([{") - count(line, ")]}"));
      if ((depth == 0 && !line.endsWith("\\")) || last == bare.size()) {
        addStatement(outline, bare, first, last);
        first = last + 1;
      }
    }
    return outline;
  }

  private static void addStatement(Outline outline, List<String> bare, int first, int last) {
    if (!DOES_NOTHING.matcher(String.join(" ", bare.subList(first - 1, last)).strip()).matches()) {
      outline.addPart(first, last);
      for (int line = first; line <= last; line++) {
        if (!bare.get(line - 1).matches("[\\s()\\[\\]{},:]*+")) {
          outline.mark(line, Outline.Content.STATEMENT);
        }
      }
    }
  }

  private static long count(String line, String signs) {
    return line.chars().filter(sign -> signs.indexOf(sign) >= 0).count();
  }
}
