package dev.ranksum.text;

import java.util.regex.Pattern;

/** Keeps a cell from being run as a formula when a spreadsheet opens it. */
public final class Spreadsheet {
  private static final Pattern FORMULA = Pattern.compile("'*[=+@\t\r-].*", Pattern.DOTALL);

  private Spreadsheet() {}

  public static String guarded(String text) {
    return FORMULA.matcher(text).matches() ? "'" + text : text;
  }

  public static String unguarded(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).matches() ? cell.substring(1) : cell;
  }
}
