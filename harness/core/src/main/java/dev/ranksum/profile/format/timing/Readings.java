package dev.ranksum.profile.format.timing;

import dev.ranksum.input.Printed;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Table;
import java.util.OptionalInt;
import java.util.function.Function;

/** The values of a launch's reports. A second report is another experiment, and no repeat. */
public final class Readings {
  /** The region that stands for the whole program. */
  public static final String APPLICATION = "application";

  /** For a profiler that has no exclusive times, so that its inclusive ones must all be gated. */
  public static final Measure NESTED_TIME = Measure.TIME_INCLUSIVE.gated(Gate.BY_SHARE);

  private final Table table = new Table();
  private int reports;

  /** The values of one region. */
  public final class Row {
    private final String region;
    private final Labels labels;
    private final Function<String, CaseFailure> error;

    private Row(String region, Labels labels, Function<String, CaseFailure> error) {
      this.region = region;
      this.labels = labels;
      this.error = error;
    }

    public Row with(String label, Object value) {
      return new Row(region, labels.with(label, value), error);
    }

    public void put(Measure measure, Reduce by, Printed printed) {
      put(measure, Rank.of(by), printed, Scan.ONE);
    }

    public void put(Measure measure, Rank rank, Printed printed, Unit unit) {
      put(measure, rank, OptionalInt.empty(), printed.value(unit), step(measure, printed, unit));
    }

    /** Puts a value, which is NaN if it is unknown. It must be the only one of its place. */
    public void put(Measure measure, Rank rank, OptionalInt thread, double value, double step) {
      Series series = new Series(region, labels, measure);
      if (!table.add(series, rank, thread, value, step, null)) {
        throw error.apply(series + " comes more than once. Name the files of one launch.");
      }
    }

    /** Adds a part to a rank's value. */
    public void add(Measure measure, Rank rank, Printed printed, Unit unit) {
      table.add(
          new Series(region, labels, measure),
          rank,
          OptionalInt.empty(),
          printed.value(unit),
          step(measure, printed, unit),
          Table.Repeats.SUM);
    }
  }

  /** The resolution of a value. A count is exact if its last whole digit is printed. */
  public static double step(Measure measure, Printed printed, Unit unit) {
    return measure.kind() == Kind.EXACT && printed.number().scale() >= 0
        ? 0
        : printed.resolution(unit);
  }

  public void startReport() {
    reports++;
  }

  public int reports() {
    return reports;
  }

  public Row row(String region, Function<String, CaseFailure> error) {
    return new Row(region, reports > 1 ? Labels.of("report", reports) : Labels.NONE, error);
  }

  public boolean isEmpty() {
    return table.isEmpty();
  }

  public void sendTo(Sink sink) {
    if (reports > 1) {
      sink.note(
          "there are "
              + reports
              + " reports. From the second on, the label report tells them apart.");
    }
    table.sendTo(sink);
  }
}
