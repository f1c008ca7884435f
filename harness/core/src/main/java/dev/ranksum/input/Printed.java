package dev.ranksum.input;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number as a program printed it, which also tells how finely it is known. */
public record Printed(BigDecimal number) {
  /** Fortran writes {@code 1.0D-3}, and drops the letter before an exponent of three digits. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "([+-]?(?:\\d{1,400}+(?:\\.\\d{0,400}+)?|\\.\\d{1,400}+))(?:[eEdDqQ]([+-]?\\d{1,4})|(?<=\\.\\d{1,40})([+-]\\d{3}))?");

  private static final Pattern NOT_FINITE =
      Pattern.compile("(?i)[+-]?(nan(q|s|\\(\\w*\\))?|inf|infinity|1\\.#\\w+)");

  public static Optional<Printed> tryParse(String text) {
    Matcher parts = NUMBER.matcher(text.strip().replace('\u2212', '-'));
    if (!parts.matches()) {
      return Optional.empty();
    }
    String exponent = parts.group(2) != null ? parts.group(2) : parts.group(3);
    return Optional.of(
        new Printed(
            new BigDecimal(parts.group(1))
                .scaleByPowerOfTen(exponent == null ? 0 : Integer.parseInt(exponent))));
  }

  public static boolean isNotFinite(String text) {
    return NOT_FINITE.matcher(text.strip()).matches();
  }

  /** Reads a number, or fails with the cause. */
  public static Printed parse(String text, String what, Function<String, CaseFailure> error) {
    return tryParse(text)
        .filter(printed -> Double.isFinite(printed.number().doubleValue()))
        .orElseThrow(() -> error.apply(what + " is " + Words.quoted(text) + ", " + whyNot(text)));
  }

  private static String whyNot(String text) {
    if (isNotFinite(text) || tryParse(text).isPresent()) {
      return "which is not finite.";
    }
    if (text.strip().matches("\\*+")) {
      return "as Fortran prints a number that is too wide for its field. Widen the format.";
    }
    if (text.matches(".*\\d,\\d.*")) {
      return "and its comma may mark decimals or thousands. Print plain numbers, or for regex, csv and json say which with decimal_mark: \",\" or \".\".";
    }
    return "which is not a number.";
  }

  public double value(Unit unit) {
    return unit.toBase(number);
  }

  /**
   * The same number with the trailing zeros that were dropped by a source that prints this many
   * digits.
   */
  public Printed withDigits(int digits) {
    return number.signum() == 0 || number.precision() >= digits
        ? this
        : new Printed(number.setScale(number.scale() + digits - number.precision()));
  }

  /** The step of the last digit. */
  public double resolution(Unit unit) {
    return unit.toBase(number.ulp());
  }
}
