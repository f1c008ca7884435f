package dev.ranksum.profile.code;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.code.SourceName;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The statements of a source file. A compiler gives a call any one of its statement's lines, and
 * that line may read like the end of many others.
 */
final class Statements {
  private static final String QUOTED = "\"(?:[^\"\\\\\n]|\\\\.)*+\"|'(?:[^'\\\\\n]|\\\\.)*+'";
  private static final String FORTRAN_TEXT = "\"[^\"\n]*+\"|'[^'\n]*+'|['\"][^\n]*(?=& *$)";

  /** Each finds the comments, as group 1, and the strings. Any other language is read as C. */
  private enum Language {
    C("(//[^\n]*|/\\*.*?\\*/|^[ \t]*#[^\n]*)|" + QUOTED),
    PYTHON("(#[^\n]*)|\"\"\".*?\"\"\"|'''.*?'''|" + QUOTED),
    FREE_FORM("(^#[^\n]*|![^\n]*)|" + FORTRAN_TEXT),
    FIXED_FORM("(^[cC*#][^\n]*|(?<!^ {5})![^\n]*)|" + FORTRAN_TEXT);

    final Pattern notCode;

    Language(String notCode) {
      this.notCode = Pattern.compile(notCode, Pattern.DOTALL | Pattern.MULTILINE);
    }

    static Language of(String file) {
      if (file.matches("(?is).*\\.(f|for|ftn|fpp|f77)")) {
        return FIXED_FORM;
      }
      return SourceName.isFortran(file) ? FREE_FORM : file.matches("(?s).*\\.pyx?") ? PYTHON : C;
    }
  }

  private static final Pattern CONTINUES_IN_COLUMN_6 = Pattern.compile(" {5}[^\\s0]|\t[1-9]");
  private static final Pattern STARTS_WITH_AN_OPERATOR =
      Pattern.compile("\\s*([/%&|^?<>=.,]|\\+(?!\\+)|-(?!-)|:(?!:)|\\* )");

  private final Located.SourceFile source;
  private final Language language;

  /** For each line, the number of its statement's first line. Without code, it has 0. */
  private final List<Integer> starts = new ArrayList<>();

  Statements(Located.SourceFile source) {
    this.source = source;
    language = Language.of(source.name());
    String code =
        language.notCode.matcher(String.join("\n", source.lines())).replaceAll(Statements::masked);
    String before = "";
    int start = 0;
    int open = 0;
    for (String line : code.split("\n", -1)) {
      if (!line.isBlank()) {
        if (start == 0 || !continues(before.charAt(before.length() - 1), open, line)) {
          start = starts.size() + 1;
          open = 0;
        }
        open = Math.max(0, open + bracketsOpenedBy(line));
        before = line.strip();
      }
      starts.add(line.isBlank() ? 0 : start);
    }
  }

  /** The whole statement that has this line, without blanks. */
  String textAt(int line) {
    int start = starts.get(line - 1);
    if (start == 0) {
      return source.textOf(line);
    }
    List<Integer> lines = new ArrayList<>();
    for (int i = start - 1; i < starts.size() && starts.get(i) <= start; i++) {
      if (starts.get(i) == start) {
        lines.add(i + 1);
      }
    }
    return lines.stream().map(source::textOf).collect(joining());
  }

  /** A comment leaves only its line breaks. A string becomes brackets around its own. */
  private static String masked(MatchResult found) {
    String breaks = found.group().replaceAll("[^\n]", "");
    return found.group(1) != null ? breaks : "(" + breaks.replace("\n", "\n_") + ")";
  }

  /** In C, the head of an {@code if} or a loop is no part of the statement on its next line. */
  private boolean continues(char last, int open, String line) {
    return switch (language) {
      case FREE_FORM -> last == '&';
      case FIXED_FORM -> last == '&' || CONTINUES_IN_COLUMN_6.matcher(line).lookingAt();
      case PYTHON -> open > 0 || last == '\\';
      case C ->
          ";{".indexOf(last) < 0
              && (open > 0
                  || "\\=+-*/%&|^<>?,.".indexOf(last) >= 0
                  || STARTS_WITH_AN_OPERATOR.matcher(line).lookingAt());
    };
  }

  private static int bracketsOpenedBy(String line) {
    return line.chars().map(c -> "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0).sum();
  }
}
