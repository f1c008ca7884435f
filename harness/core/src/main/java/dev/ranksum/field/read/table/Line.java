package dev.ranksum.field.read.table;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line that holds more than blanks and rules.
 *
 * @param text without a remark at its end
 */
record Line(long number, String text) {
  /** A spreadsheet's errors, as #DIV/0!, start like a comment too. */
  private static final Pattern COMMENT =
      Pattern.compile("\\s*+\"?(?!#N/A|#[A-Z/0]++[!?])(#++|%++|!++|//|@)(.*)", Pattern.DOTALL);

  private static final Pattern NO_CONTENT = Pattern.compile("[\\s,;|\"#%!=_+:`\\x1a-]*+");

  private static final Pattern OPEN_QUOTE = Pattern.compile("(^|[,;|\\s])\"([^\"]|\"\")*+\\z");
  private static final Pattern GAP = Pattern.compile("[,;|\t]|(?<=[^\\s,;|]) ++(?![,;|])");
  private static final int MOST_CELLS = 50_000;
  private static final int MOST_CONTINUED = 20;

  /** The next one, or null at the end. */
  static @Nullable Line next(Lines lines) throws IOException {
    for (String text = lines.nextPlain(); text != null; text = lines.nextPlain()) {
      if (!NO_CONTENT.matcher(text).matches()) {
        Line line = new Line(lines.number(), withoutRemark(text));
        return line.isQuoting() && !line.isComment() ? line.continued(lines) : line;
      }
    }
    return null;
  }

  private boolean isQuoting() {
    return text.indexOf('"') >= 0
        && text.chars().filter(c -> c == '"').count() % 2 == 1
        && OPEN_QUOTE.matcher(text).find();
  }

  /** A quoted cell may hold line ends. */
  private Line continued(Lines lines) throws IOException {
    Line joined = this;
    while (joined.isQuoting()) {
      String more = lines.nextPlain();
      if (more == null || lines.number() > number + MOST_CONTINUED) {
        throw lines.source().error(number, "a quote is not closed. Is the file cut short?");
      }
      joined = new Line(number, joined.text + "\n" + more);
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

  boolean isComment() {
    return COMMENT.matcher(text).matches();
  }

  /** A label such as "#3" starts like a comment too. */
  boolean mayBeRow() {
    return text.matches("(?s)\\s*+\"?[#%!@][^\\s#%!].*");
  }

  /** Without the mark of a comment. */
  String content() {
    Matcher comment = COMMENT.matcher(text);
    return comment.matches() && !text.startsWith("\"") ? comment.group(2) : text;
  }
}
