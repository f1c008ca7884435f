package dev.ranksum.input.table;

import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes sure that the commas in a table's numbers mark decimals, and not thousands. */
public final class DecimalMarks {
  private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  private final Source source;
  private long pointLine;
  private long commaLine;
  private String withComma = "";
  private boolean sure;

  /** Semicolons are what a spreadsheet writes where the comma marks decimals. */
  private final boolean semicolons;

  DecimalMarks(Source source, Separator separator) {
    this.source = source;
    semicolons = separator == Separator.SEMICOLON;
  }

  /** Whether its comma could as well stand between thousands. */
  public static boolean mayBeGrouped(String number) {
    return number.indexOf(',') > 0 && GROUPED.matcher(number).matches();
  }

  /** A number with a decimal point, where the user has said which mark it has. */
  public static String withPoint(String number, String mark) {
    String thousands = mark.equals(".") ? "," : ".";
    boolean grouped =
        number
            .strip()
            .matches("[+-]?[1-9]\\d{0,2}([" + thousands + "]\\d{3})+([" + mark + "]\\d*)?");
    if (!grouped && number.contains(thousands)) {
      return number + " (decimal_mark is \"" + mark + "\")";
    }
    return number.replace(thousands, "").replace(mark, ".");
  }

  /** The same where the table must show it. Any other text stays as it is. */
  public String withPoint(String cell, long line) {
    if (Cell.value(cell).isEmpty()) {
      return cell;
    }
    note(cell, line);
    return cell.replace(',', '.');
  }

  void note(String number, long line) {
    if (number.indexOf(',') >= 0) {
      sure = sure || !mayBeGrouped(number);
      if (commaLine == 0) {
        commaLine = line;
        withComma = number;
      }
    } else if (pointLine == 0 && number.indexOf('.') >= 0) {
      pointLine = line;
    }
  }

  /** Fails unless the marks are clear, and gives a warning if only the semicolons tell. */
  public Optional<String> requireClear() {
    if (commaLine > 0 && (pointLine > 0 || !(sure || semicolons))) {
      throw source.error(
          commaLine,
          "the comma in "
              + Words.quoted(withComma)
              + " may mark decimals or thousands"
              + (pointLine > 0 ? ", since line " + pointLine + " has a number with a point" : "")
              + ". Print plain numbers with a decimal point, or for csv and table set decimal_mark.");
    }
    return commaLine == 0 || sure
        ? Optional.empty()
        : Optional.of(
            "the commas in the numbers are read as decimal marks, since semicolons separate the cells. Each could also mark thousands, so set decimal_mark.");
  }
}
