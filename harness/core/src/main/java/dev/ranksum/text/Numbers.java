package dev.ranksum.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Set;

/** Numbers as text, the same in every locale. */
public final class Numbers {
  private static final List<String> DECIMAL_PREFIXES = List.of("", "k", "M", "G", "T", "P", "E");
  private static final List<String> SECONDS = List.of("s", "ms", "us", "ns");
  private static final Set<String> PREFIXED = Set.of("B", "B/s", "flop", "flop/s", "op/s");

  private Numbers() {}

  /** Every digit of the value, and none that it does not need. */
  public static String exact(double value) {
    if (isWhole(value)) {
      return Long.toString((long) value);
    }
    return Double.isFinite(value) ? spell(BigDecimal.valueOf(value)) : Double.toString(value);
  }

  public static boolean isWhole(double value) {
    return value == Math.rint(value) && Math.abs(value) <= 0x1p53;
  }

  /** A value for people: {@code 1.24 ms}, {@code 3.1 GB/s}, {@code 400}. */
  public static String quantity(double value, String unit) {
    return quantity(value, unit, 3);
  }

  public static String quantity(double value, String unit, int digits) {
    BigDecimal number = BigDecimal.valueOf(value).round(new MathContext(digits));
    int thousands = value == 0 ? 0 : Math.floorDiv(number.precision() - number.scale() - 1, 3);
    if (unit.equals("s")) {
      int step = Math.min(SECONDS.size() - 1, Math.max(0, -thousands));
      return spell(number.scaleByPowerOfTen(3 * step)) + " " + SECONDS.get(step);
    }
    if (PREFIXED.contains(unit)) {
      int step = Math.min(DECIMAL_PREFIXES.size() - 1, Math.max(0, thousands));
      return spell(number.scaleByPowerOfTen(-3 * step)) + " " + DECIMAL_PREFIXES.get(step) + unit;
    }
    String text = isWhole(value) ? exact(value) : spell(number);
    return unit.isEmpty() || unit.equals("count") ? text : text + " " + unit;
  }

  /** The fewest digits, three or more, that tell two values apart. */
  public static int digitsToTellApart(double one, double other, String unit) {
    int digits = 3;
    while (digits < 17
        && one != other
        && quantity(one, unit, digits).equals(quantity(other, unit, digits))) {
      digits++;
    }
    return digits;
  }

  /** A relative change with its sign: 0.12 gives {@code +12 %}. */
  public static String change(double fraction) {
    return (fraction > 0 ? "+" : "") + percent(fraction) + " %";
  }

  /**
   * The change between two values: relative, but across zero, where a share says nothing, their
   * difference. Empty from zero.
   */
  public static String change(double before, double now, String unit) {
    if (Math.signum(before) * Math.signum(now) < 0 && Double.isFinite(now - before)) {
      return (now > before ? "+" : "") + quantity(now - before, unit);
    }
    double fraction = (now - before) / before;
    return Double.isFinite(fraction) ? change(fraction) : "";
  }

  /** A fraction in percent, without the sign {@code %}. */
  public static String percent(double fraction) {
    double percent = 100 * fraction;
    if (Math.abs(percent) >= 10 && Math.abs(percent) < 1e9) {
      return Long.toString(Math.round(percent));
    }
    return spell(BigDecimal.valueOf(percent).round(new MathContext(2)));
  }

  private static String spell(BigDecimal number) {
    BigDecimal shortest = number.stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale() - 1;
    if (exponent >= -4 && exponent < 15) {
      return shortest.toPlainString();
    }
    return shortest.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }
}
