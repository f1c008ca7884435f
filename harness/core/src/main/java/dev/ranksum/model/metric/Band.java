package dev.ranksum.model.metric;

import java.math.BigDecimal;
import java.util.OptionalDouble;

/**
 * How far a metric may move: the wider of a share of the baseline and an amount in its base unit.
 */
public record Band(double relative, double absolute) {
  /**
   * The fraction that text such as {@code 5%} stands for. A bare number could mean either 5 % or
   * 500 %, and is refused.
   */
  public static OptionalDouble parsePercent(String text) {
    String number = text.strip().replaceFirst("\\s*%$", "");
    boolean valid =
        text.strip().endsWith("%")
            && number.matches("(\\d{1,9}\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,2})?");
    return valid
        ? OptionalDouble.of(new BigDecimal(number).movePointLeft(2).doubleValue())
        : OptionalDouble.empty();
  }

  /** A false-alarm rate, which is written as a band is. */
  public static OptionalDouble parseRate(String text) {
    return parsePercent(text).stream().filter(rate -> rate >= 1e-9 && rate <= 0.2).findFirst();
  }

  public double around(double baseline) {
    return Math.max(relative * Math.abs(baseline), absolute);
  }
}
