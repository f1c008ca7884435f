package dev.ranksum.experiment.outline;

import dev.ranksum.experiment.outline.Outline.Content;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Reads C and C++ by their braces and semicolons. */
final class OutlineOfC {
  private static final Pattern TOKENS =
      Pattern.compile(
          "(?s)(/\\*.*?\\*/|//(?:[^\\\\\n]++|\\\\\r?.)*+)"
              + "|R\"([^\\s()\\\\]{0,16})\\(.*?\\)\\2\""
              + "|\"(?:[^\"\\\\\n]++|\\\\\r?.)*+\""
              + "|'(?:[^'\\\\\n]|\\\\[^\n][^'\n]{0,8})'");

  /** Only this much of the text before a brace or a semicolon is looked at. */
  private static final int LONGEST = 2000;

  private static final Pattern BEFORE_A_BODY =
      Pattern.compile(
          "^$|\\)(?:[\\s&]|const\\b|noexcept\\b|override\\b|final\\b|mutable\\b|try\\b)*+(?:(?:->|requires\\b).*)?$");
  private static final Pattern BEFORE_A_SCOPE =
      Pattern.compile("(?!.*(?:\\benum\\b|=$)).*\\b(?:namespace|class|struct|union|extern)\\b.*");
  private static final Pattern EMPTY =
      Pattern.compile("(?:\\W|(?:else|do|try)\\b|case\\b[^?]*[^:]:(?!:)|\\w++\\s*+:(?!:))*+");
  private static final Pattern DECLARES =
      Pattern.compile(
          "(?:typedef|using|static|static_assert|constexpr|extern|enum)\\b.*"
              + "|(?!(?:return|goto|delete|throw|else|do|case|default|co_\\w+)\\b)"
              + "[\\w:]++(?:\\s*+<[^()=]*>[\\s*&]*+|[\\s*&]++)\\w[^()=]*");

  private static final Pattern CALLED = Pattern.compile("\\b(\\w++)\\s*+\\(");

  private enum Block {
    SCOPE,
    DATA,
    CODE
  }

  /** A brace that is open, with the text before it and that text's first line. */
  private record Open(Block block, int line, String text) {}

  private final Outline outline;
  private Deque<Open> open = new ArrayDeque<>();

  /** What was open at each {@code #if}, since all of its branches may open the same brace. */
  private final Deque<Deque<Open>> atIf = new ArrayDeque<>();

  /** The text since the last brace or semicolon, and those of its lines that say something. */
  private final StringBuilder phrase = new StringBuilder();

  private final List<Integer> linesOfPhrase = new ArrayList<>();

  private OutlineOfC(Outline outline) {
    this.outline = outline;
  }

  static Outline of(String text) {
    Uncommented lines = Uncommented.of(text, TOKENS);
    Outline outline = new Outline(lines.unindented());
    OutlineOfC reader = new OutlineOfC(outline);
    Preprocessor preprocessor = new Preprocessor(outline);
    StatementsOfC statements = new StatementsOfC(outline);
    for (int number = 1; number <= lines.bare().size(); number++) {
      String line = lines.bare().get(number - 1);
      switch (preprocessor.take(number, line)) {
        case NONE -> {
          reader.read(number, line);
          statements.read(number, line);
        }
        case IF -> reader.atIf.push(new ArrayDeque<>(reader.open));
        case ELSE -> reader.open = new ArrayDeque<>(reader.atIf.element());
        case END -> reader.atIf.pop();
        case OTHER -> {}
      }
    }
    reader.end(Content.DECLARATION);
    return outline;
  }

  private void read(int number, String line) {
    int from = 0;
    for (int at = 0; at < line.length(); at++) {
      if ("{};".indexOf(line.charAt(at)) >= 0) {
        add(number, line.substring(from, at));
        take(line.charAt(at), number);
        from = at + 1;
      }
    }
    add(number, line.substring(from));
  }

  private void add(int number, String piece) {
    phrase.append(piece.strip()).append(piece.isBlank() ? "" : " ");
    if (piece.length() > LONGEST || piece.contains("\"") || !EMPTY.matcher(piece).matches()) {
      linesOfPhrase.add(number);
    }
  }

  private void take(char mark, int number) {
    String text = phrase.substring(Math.max(0, phrase.length() - LONGEST)).strip();
    Block around = within();
    Block opened = mark == '{' ? blockAfter(text, around) : around;
    int first = linesOfPhrase.isEmpty() ? number : linesOfPhrase.get(0);
    boolean acts =
        opened == Block.CODE && (around != Block.CODE || !DECLARES.matcher(text).matches());
    end(acts ? Content.STATEMENT : Content.DECLARATION);
    if (mark == '{') {
      open.push(new Open(opened, first, text));
    } else if (mark == '}' && !open.isEmpty()) {
      Open closed = open.pop();
      if (closed.block() == Block.CODE && within() != Block.CODE) {
        outline.addFunction(
            closed.line(),
            number,
            CALLED.matcher(closed.text()).results().map(name -> name.group(1)).toList());
      }
    }
  }

  private Block within() {
    return open.isEmpty() ? Block.SCOPE : open.element().block();
  }

  private static Block blockAfter(String text, Block around) {
    if (around == Block.CODE) {
      return text.matches("(?:static|constexpr|enum|struct|typedef)\\b[^()]*")
          ? Block.DATA
          : Block.CODE;
    }
    if (around == Block.DATA) {
      return Block.DATA;
    }
    if (BEFORE_A_BODY.matcher(text).find()) {
      return Block.CODE;
    }
    return BEFORE_A_SCOPE.matcher(text).matches() ? Block.SCOPE : Block.DATA;
  }

  private void end(Content content) {
    linesOfPhrase.forEach(line -> outline.mark(line, content));
    linesOfPhrase.clear();
    phrase.setLength(0);
  }
}
