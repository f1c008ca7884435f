package dev.ranksum.input;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.OptionalDouble;

/** Reads what {@link Printed} does, and NaN and infinity, with a fast path for the usual forms. */
public final class Numerals {
  private Numerals() {}

  /** Empty for anything else, and for a number too large for a double, which no program prints. */
  public static OptionalDouble parse(String text) {
    int start = afterSign(text, 0);
    int end = afterDigits(text, start);
    int digits = end - start;
    if (end < text.length() && text.charAt(end) == '.') {
      int point = end;
      end = afterDigits(text, point + 1);
      digits += end - point - 1;
    }
    if (digits == 0) {
      return unusual(text);
    }
    if (end == text.length()) {
      return plain(text);
    }
    int exponent = afterSign(text, end + 1);
    if (exponent == text.length() || afterDigits(text, exponent) < text.length()) {
      return unusual(text);
    }
    char letter = text.charAt(end);
    return switch (letter) {
      case 'e', 'E' -> plain(text);
      case 'd', 'D' -> plain(text.replace(letter, 'E'));
      default -> unusual(text);
    };
  }

  /** Whether it is digits alone, after any sign. */
  public static boolean isInteger(String text) {
    int start = afterSign(text, 0);
    return start < text.length() && afterDigits(text, start) == text.length();
  }

  /** Why {@link #parse} gave nothing, to follow the quoted text in a message. */
  public static String whyNot(String text) {
    return text.contains("**")
        ? "is how Fortran prints a number that is too wide for its field. Widen the format."
        : "is not a number.";
  }

  private static OptionalDouble plain(String text) {
    return finite(NumberInput.parseDouble(text, true));
  }

  private static OptionalDouble unusual(String text) {
    if (Printed.isNotFinite(text)) {
      double infinity = text.contains("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
      return OptionalDouble.of(
          text.toLowerCase(Locale.ROOT).contains("inf") ? infinity : Double.NaN);
    }
    return Printed.tryParse(text)
        .map(printed -> finite(printed.number().doubleValue()))
        .orElse(OptionalDouble.empty());
  }

  private static OptionalDouble finite(double value) {
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }

  private static int afterSign(String text, int at) {
    return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
  }

  private static int afterDigits(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
      at++;
    }
    return at;
  }
}
