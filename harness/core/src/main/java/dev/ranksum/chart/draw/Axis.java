package dev.ranksum.chart.draw;

import dev.ranksum.text.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Places values between two positions, and chooses round values to label. */
public record Axis(double low, double high, boolean logarithmic, double from, double to) {
  private static final double PADDING = 0.06;
  private static final double LOGARITHMIC_FROM = 40;
  private static final int MOST_TICKS = 5;
  private static final int MOST_DIGITS = 17;

  /** An axis with a little room around the values, which does not cross zero unless they do. */
  public static Axis linear(DoubleSummaryStatistics values, double from, double to) {
    double low = values.getMin();
    double high = values.getMax();
    double room = low < high ? PADDING * high - PADDING * low : low == 0 ? 1 : Math.abs(low) / 10;
    return new Axis(low >= 0 ? Math.max(0, low - room) : low - room, high + room, false, from, to);
  }

  public static Axis logarithmic(DoubleSummaryStatistics values, double from, double to) {
    double room = Math.max(1.05, Math.pow(values.getMax() / values.getMin(), PADDING / 2));
    return new Axis(values.getMin() / room, values.getMax() * room, true, from, to);
  }

  /** Logarithmic where the values span orders of magnitude. */
  public static Axis fitting(DoubleSummaryStatistics values, double from, double to) {
    return values.getMin() > 0 && values.getMax() / values.getMin() > LOGARITHMIC_FROM
        ? logarithmic(values, from, to)
        : linear(values, from, to);
  }

  /** What lies beyond the axis is placed at its end. */
  public double at(double value) {
    double share =
        logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    return from + (to - from) * (share > 0 ? Math.min(1, share) : 0);
  }

  /** Round values on the axis, each with its label. */
  public Map<Double, String> ticks(String unit) {
    double[] values =
        roundValues().filter(value -> value >= low && value <= high).distinct().toArray();
    int digits =
        IntStream.range(3, MOST_DIGITS)
            .filter(tried -> tellsApart(values, unit, tried))
            .findFirst()
            .orElse(MOST_DIGITS);
    Map<Double, String> ticks = new LinkedHashMap<>();
    for (double value : values) {
      if (!unit.equals("count") || Numbers.isWhole(value)) {
        ticks.put(value, value == 0 ? "0" : Captions.quantity(value, unit, digits));
      }
    }
    return ticks;
  }

  private static boolean tellsApart(double[] values, String unit, int digits) {
    return DoubleStream.of(values)
            .mapToObj(value -> Captions.quantity(value, unit, digits))
            .distinct()
            .count()
        == values.length;
  }

  private DoubleStream roundValues() {
    double span = logarithmic ? Math.log10(high / low) : high - low;
    if (!Double.isFinite(span) || span < Double.MIN_NORMAL) {
      return DoubleStream.empty();
    }
    if (logarithmic) {
      double step = Math.ceil(span / MOST_TICKS);
      return IntStream.rangeClosed(0, MOST_TICKS)
          .mapToDouble(i -> Math.pow(10, Math.ceil(Math.log10(low)) + i * step));
    }
    int exponent = (int) Math.floor(Math.log10(span / MOST_TICKS));
    BigDecimal step =
        Stream.of(1, 2, 5, 10)
            .map(digit -> BigDecimal.valueOf(digit).scaleByPowerOfTen(exponent))
            .filter(size -> size.doubleValue() * MOST_TICKS >= span * (1 - 1e-9))
            .findFirst()
            .orElseThrow();
    BigDecimal first = BigDecimal.valueOf(low).divide(step, 0, RoundingMode.CEILING);
    return IntStream.rangeClosed(0, MOST_TICKS)
        .mapToDouble(i -> first.add(BigDecimal.valueOf(i)).multiply(step).doubleValue());
  }
}
