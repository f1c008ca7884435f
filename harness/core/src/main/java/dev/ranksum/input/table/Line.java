package dev.ranksum.input.table;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line that holds more than blanks and rules.
 *
 * @param text without a remark at its end
 * @param whole with that remark
 */
record Line(long number, String text, String whole) {
  /** A spreadsheet's errors, as #DIV/0!, start like a comment too. */
  private static final Pattern COMMENT =
      Pattern.compile("\\s*+\"?(?!#N/A|#[A-Z/0]++[!?])(#++|%++|!++|//|@)(.*)", Pattern.DOTALL);

  /** Blanks, separators and the strokes of a rule, as a class of characters. */
  static final String FILLERS = "\\s,;|\"#%!=_+:~`\\x1a\u2500-\u257f\\-";

  /** Also the fence of a table that was copied from Markdown. */
  private static final Pattern NO_CONTENT = Pattern.compile("[" + FILLERS + "]*+|```\\w++\\s*+");

  private static final Pattern LABEL = Pattern.compile("\\s*+(\"|[#%!@][^\\s#%!])");

  private static final Pattern OPEN_QUOTE = Pattern.compile("(^|[,;|\\s])\"([^\"]|\"\")*+\\z");
  private static final Pattern GAP = Pattern.compile("[,;|\t]|(?<=[^\\s,;|]) ++(?![,;|])");
  private static final int MOST_CELLS = 50_000;
  private static final int MOST_CONTINUED = 20;

  /** The next one, or null at the end. */
  static @Nullable Line next(Lines lines) throws IOException {
    for (String text = lines.nextPlain(); text != null; text = lines.nextPlain()) {
      if (!NO_CONTENT.matcher(text).matches()) {
        return new Line(lines.number(), withoutRemark(text), text);
      }
    }
    return null;
  }

  /** The same, with the further lines of a quoted cell. */
  static @Nullable Line next(Lines lines, Separator separator) throws IOException {
    Line line = next(lines);
    return line == null ? null : line.continued(lines, separator);
  }

  static boolean isComment(String text) {
    return COMMENT.matcher(text).matches();
  }

  private boolean isQuoting(Separator separator) {
    return text.indexOf('"') >= 0
        && text.chars().filter(c -> c == '"').count() % 2 == 1
        && OPEN_QUOTE.matcher(text).find()
        && (separator == Separator.BLANKS || separator.split(text).isEmpty())
        && !isComment();
  }

  /** A quoted cell may hold line ends. */
  private Line continued(Lines lines, Separator separator) throws IOException {
    Line joined = this;
    while (joined.isQuoting(separator)) {
      String more = lines.nextPlain();
      if (more == null || lines.number() > number + MOST_CONTINUED) {
        throw lines.source().error(number, "a quote is not closed. Is the file cut short?");
      }
      String both = joined.whole + "\n" + more;
      joined = new Line(number, both, both);
    }
    return joined;
  }

  /** Where other separators are in use, the sign may be part of a cell. */
  private static String withoutRemark(String text) {
    int remark = text.indexOf(" # ");
    return remark < 0
            || text.substring(0, remark).isBlank()
            || text.substring(remark).matches("(?s).*([\"\t|]|[,;]\\s*+[-+.]*+\\d).*")
        ? text
        : text.substring(0, remark);
  }

  /** Splitting a line takes many times its size. */
  void requireNarrow(Source source) {
    if (text.length() > MOST_CELLS && GAP.matcher(text).results().count() > MOST_CELLS) {
      throw source.error(
          number, "the row has more than 50,000 cells. Write such an array as .npy or raw binary.");
    }
  }

  /** After a word, what looks like a remark is part of a name, such as "loop # 2", if it fits. */
  List<String> cells(Separator separator, int width) {
    List<String> cells = separator.split(text);
    if (text.length() == whole.length()
        || separator == Separator.BLANKS
        || cells.isEmpty()
        || !Cell.isWord(cells.get(cells.size() - 1))) {
      return cells;
    }
    List<String> all = separator.split(whole);
    return all.size() <= width ? all : cells;
  }

  boolean isComment() {
    return isComment(text);
  }

  /** Labels start like comments too: "#3", a quoted one, and between separators also "% idle". */
  boolean mayBeRow(Separator separator) {
    return LABEL.matcher(text).lookingAt()
        || (separator != Separator.BLANKS && !text.stripLeading().startsWith("#"));
  }

  /** Without the mark of a comment. */
  String content() {
    Matcher comment = COMMENT.matcher(text);
    return comment.matches() && !text.startsWith("\"") ? comment.group(2) : text;
  }
}
