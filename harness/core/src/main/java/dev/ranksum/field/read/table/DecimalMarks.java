package dev.ranksum.field.read.table;

import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.util.regex.Pattern;

/** Makes sure that the commas in a table's numbers mark decimals, and not thousands. */
final class DecimalMarks {
  private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  private final Source source;
  private long pointLine;
  private long commaLine;
  private String withComma = "";
  private boolean sure;

  /** Semicolons are what a spreadsheet writes where the comma marks decimals. */
  DecimalMarks(Source source, Separator separator) {
    this.source = source;
    sure = separator == Separator.SEMICOLON;
  }

  void note(String number, long line) {
    if (number.indexOf(',') >= 0) {
      sure = sure || !GROUPED.matcher(number).matches();
      if (commaLine == 0) {
        commaLine = line;
        withComma = number;
      }
    } else if (pointLine == 0 && number.indexOf('.') >= 0) {
      pointLine = line;
    }
  }

  void requireClear() {
    if (commaLine > 0 && (pointLine > 0 || !sure)) {
      throw source.error(
          commaLine,
          "the comma in "
              + Words.quoted(withComma)
              + " may mark decimals or thousands"
              + (pointLine > 0 ? ", since line " + pointLine + " has a number with a point" : "")
              + ". Print plain numbers, with a decimal point.");
    }
  }
}
