package dev.ranksum.chart.draw;

import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** The words and numbers on figures. */
public final class Captions {
  public static final String POSIX_TIME = "posix_time";

  private static final int LONGEST_NAME = 160;
  private static final double LARGE_COUNT = 1e4;
  private static final String PREFIXES = "kMGTPE";

  private Captions() {}

  public static String brief(String name) {
    return Abbreviations.of(List.of(name), LONGEST_NAME).get(0);
  }

  /** The region with its labels. */
  public static String subject(MetricKey key) {
    return brief(
        (key.measure().equals(POSIX_TIME)
                ? "POSIX in " + key.region().replace("MPI_File_", "")
                : key.region())
            + (key.labels().isEmpty() ? "" : " [" + key.labels() + "]"));
  }

  public static String signed(double amount, String unit) {
    return (amount > 0 ? "+" : "") + quantity(amount, unit);
  }

  public static String quantity(double value, String unit) {
    return quantity(value, unit, 3);
  }

  /** As {@link Numbers#quantity}, but a large count gets a prefix: {@code 41.4 M}. */
  public static String quantity(double value, String unit, int digits) {
    if (!unit.equals("count") || Math.abs(value) < LARGE_COUNT) {
      return Numbers.quantity(value, unit, digits);
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
    int thousands = Math.min(PREFIXES.length(), (rounded.precision() - rounded.scale() - 1) / 3);
    return rounded.scaleByPowerOfTen(-3 * thousands).stripTrailingZeros().toPlainString()
        + " "
        + PREFIXES.charAt(thousands - 1);
  }

  /** The title of an axis, whose ticks carry the unit. */
  public static String axis(MetricResult metric) {
    return Words.shortened(metric.key().measure(), 30);
  }

  public static String ranks(int first, int last) {
    return first == last ? "rank " + first : "ranks " + first + "-" + last;
  }
}
