package dev.ranksum.field.read.table;

import dev.ranksum.input.Lines;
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

  private static final Pattern NO_CONTENT = Pattern.compile("[\\s,;|\"#%!=_+:\\x1a-]*+");

  /** The next one, or null at the end. */
  static @Nullable Line next(Lines lines) throws IOException {
    for (String text = lines.nextPlain(); text != null; text = lines.nextPlain()) {
      if (!NO_CONTENT.matcher(text).matches()) {
        return new Line(lines.number(), withoutRemark(text));
      }
    }
    return null;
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
