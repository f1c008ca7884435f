package dev.ranksum.chart.draw;

import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;

/** The words and numbers on figures. */
public final class Captions {
  public static final String POSIX_TIME = "posix_time";

  private static final int LONGEST_NAME = 160;

  private Captions() {}

  public static String brief(String name) {
    return Words.shortened(name, LONGEST_NAME);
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
    return (amount > 0 ? "+" : "") + Numbers.quantity(amount, unit);
  }

  /** The title of an axis, whose ticks carry the unit with a prefix. */
  public static String axis(MetricResult metric) {
    String unit = metric.definition().unit();
    return Words.shortened(metric.key().measure() + (unit.isEmpty() ? "" : " (" + unit + ")"), 40);
  }

  public static String ranks(int first, int last) {
    return first == last ? "rank " + first : "ranks " + first + "-" + last;
  }
}
