package dev.ranksum.input.table;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Numerals;
import dev.ranksum.input.Printed;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/** What the text of a cell may stand for. */
public final class Cell {
  private static final Set<String> MISSING =
      Set.of("", "-", "--", "na", "n/a", "#n/a", "<na>", "null", "none", "missing");
  private static final Pattern DRESSED =
      Pattern.compile("[\\p{Sc}(<>~'=+\\s\u2212-]*+\\.?\\d.*|\\*{2}.*");
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4}([-/.])\\d\\d?\\2\\d\\d?|\\d\\d?([-/.])(\\d\\d?|\\p{L}{3})\\3\\d{2,4}|\\d++:\\d\\d)([T :_].*)?");

  private Cell() {}

  /** With a decimal point or a decimal comma. */
  public static OptionalDouble value(String cell) {
    return cell.endsWith(",") ? OptionalDouble.empty() : Numerals.parse(cell.replace(',', '.'));
  }

  /** Also where Fortran had no room for the digits. */
  static boolean isNumber(String cell) {
    return value(cell).isPresent() || cell.matches("\\*{2,}+");
  }

  /** A number or a NaN, with any commas between its digits. */
  static boolean isPrinted(String cell) {
    return Fields.isNumber(cell.replace(",", "")) || Printed.isNotFinite(cell);
  }

  /** The same, or one with a unit. */
  public static boolean holdsNumber(String cell) {
    return isPrinted(cell) || Quantity.of(cell).isPresent();
  }

  /** Whether it has a number, or marks the place of one. */
  static boolean standsForNumber(String cell) {
    return !cell.isEmpty() && (!isWord(cell) || holdsNumber(cell));
  }

  public static boolean isMissing(String cell) {
    return MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  static boolean isWord(String cell) {
    return !isNumber(cell) && !isMissing(cell);
  }

  /** Whether a word may be a number with a unit or grouped digits, or two that ran together. */
  public static boolean resemblesNumber(String word) {
    return DRESSED.matcher(word).matches() && !MOMENT.matcher(word).matches();
  }
}
