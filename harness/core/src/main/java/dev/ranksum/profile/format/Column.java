package dev.ranksum.profile.format;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import org.jspecify.annotations.Nullable;

/**
 * What one column of a benchmark's table holds.
 *
 * @param reduce how the benchmark has reduced it over ranks; null if it has not
 * @param judged false for a column that only listings show
 */
public record Column(Measure measure, Unit unit, @Nullable Reduce reduce, boolean judged) {
  public static final Measure BANDWIDTH = Measure.rate("bandwidth", "B/s");
  public static final Measure MESSAGE_RATE = Measure.rate("message_rate", "1/s");
  public static final Measure FLOP_RATE = Measure.rate("rate", "flop/s");
  public static final Measure LATENCY = Measure.cost("latency", Unit.SECONDS);

  /** A benchmark's own time, which is gated whatever its share of the run. */
  public static final Measure TIME = Measure.cost("time", Unit.SECONDS);

  public static Column of(Measure measure, String unit) {
    return new Column(measure, Unit.named(unit), null, true);
  }

  /** A time that explains the main one, and is only gated on request. */
  public static Column part(String name, String unit) {
    return of(Measure.cost(name, Unit.SECONDS).gated(Gate.WHEN_NAMED), unit);
  }

  public static Column detail(String name, String unit) {
    return new Column(Measure.cost(name, Unit.named(unit).base()), Unit.named(unit), null, false);
  }

  public Column reduced(Reduce by) {
    return new Column(measure, unit, by, judged);
  }

  public void put(Scan.Row row, String cell) {
    Scan.Row target = reduce == null ? row : row.reduced(reduce);
    if (judged) {
      target.put(measure, cell, unit);
    } else {
      target.detail(measure.name(), cell, unit);
    }
  }
}
