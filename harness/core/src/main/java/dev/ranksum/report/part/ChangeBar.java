package dev.ranksum.report.part;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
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
    double band = leeway(metric) / Math.abs(baseline);
    Values.Interval interval = metric.interval().orElse(new Values.Interval(change, change));
    // Across zero, the change is told as a difference, and the bar has that sign.
    int sign = baseline < 0 && change < -1 ? -1 : 1;
    double reach =
        Math.max(
            Math.max(2.5 * band, Double.MIN_NORMAL),
            Math.max(Math.abs(interval.low()), Math.abs(interval.high())));
    DoubleToLongFunction place =
        value -> Math.round(WIDTH / 2.0 + (WIDTH / 2.0 - MARGIN) * value / reach);
    return new ChangeBar(
        place.applyAsLong(-band),
        place.applyAsLong(band) - place.applyAsLong(-band),
        place.applyAsLong(sign * interval.low()),
        place.applyAsLong(sign * interval.high()),
        place.applyAsLong(sign * change));
  }

  /** How far a metric may move: its band, or the step of its last digit where that let it pass. */
  public static double leeway(MetricResult metric) {
    double baseline = requireNonNullElse(metric.baseline(), 0.0);
    double band = metric.band().around(baseline);
    boolean byDigit =
        metric.kind() != Kind.TIMED
            && metric.verdict() == Verdict.PASSED
            && Math.abs(requireNonNullElse(metric.current(), baseline) - baseline) > band;
    return byDigit ? Math.max(band, metric.standard().resolution()) : band;
  }
}
