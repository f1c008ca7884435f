package dev.ranksum.report.part;

import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Values;
import java.util.function.DoubleToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A change and its interval, drawn against the tolerance band. Positions are in a box of {@link
 * #WIDTH}, with no change in the middle.
 */
public record ChangeBar(long bandFrom, long bandWidth, long from, long to, long at) {
  private static final int WIDTH = 160;
  private static final int MARGIN = 6;

  /** Null where there is no change to draw. */
  public static @Nullable ChangeBar of(MetricResult metric) {
    Double change = metric.change();
    Double baseline = metric.baseline();
    if (change == null || baseline == null) {
      return null;
    }
    double band = metric.band().around(baseline) / Math.abs(baseline);
    Values.Interval interval = metric.interval().orElse(new Values.Interval(change, change));
    double reach =
        Math.max(
            Math.max(2.5 * band, Double.MIN_NORMAL),
            Math.max(Math.abs(interval.low()), Math.abs(interval.high())));
    DoubleToLongFunction place =
        value -> Math.round(WIDTH / 2.0 + (WIDTH / 2.0 - MARGIN) * value / reach);
    return new ChangeBar(
        place.applyAsLong(-band),
        place.applyAsLong(band) - place.applyAsLong(-band),
        place.applyAsLong(interval.low()),
        place.applyAsLong(interval.high()),
        place.applyAsLong(change));
  }
}
