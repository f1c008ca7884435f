package dev.ranksum.explain.growth;

import static java.util.stream.Collectors.joining;

import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.growth.Factor;
import dev.ranksum.text.Numbers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.stream.IntStream;

/** Sizes, laws and large counts as people write them. */
public final class SizeWords {
  private static final double LARGE = 1e6;

  private SizeWords() {}

  /** Such as {@code 1,600} or {@code 2.5e8}. */
  public static String number(double value) {
    if (value < LARGE) {
      return Numbers.isWhole(value)
          ? String.format(Locale.ROOT, "%,d", (long) value)
          : Numbers.quantity(value, "");
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** The last digits of a prediction mean nothing. */
  public static String amount(double value, String unit) {
    return unit.isEmpty() || unit.equals("count")
        ? number(BigDecimal.valueOf(value).round(new MathContext(3)).doubleValue())
        : Numbers.quantity(value, unit);
  }

  /** Such as {@code 1,600 cells and 4 ranks}, or {@code edge = 48}. */
  public static String size(List<String> axes, Doubles size) {
    return IntStream.range(0, axes.size())
        .mapToObj(
            axis ->
                axes.get(axis).matches(".{2,}s")
                    ? number(size.get(axis)) + " " + axes.get(axis)
                    : axes.get(axis) + " = " + number(size.get(axis)))
        .collect(joining(" and "));
  }

  /** Such as {@code cells^2 * log ranks}; empty for a constant. */
  public static String law(List<String> axes, List<Factor> factors) {
    return IntStream.range(0, factors.size())
        .filter(axis -> factors.get(axis) != Factor.ONE)
        .mapToObj(
            axis ->
                factors
                    .get(axis)
                    .toString()
                    .replaceAll("\\bn\\b", Matcher.quoteReplacement(axes.get(axis))))
        .collect(joining(" * "));
  }
}
