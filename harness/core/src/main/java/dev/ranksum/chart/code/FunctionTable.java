package dev.ranksum.chart.code;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.Routine;
import dev.ranksum.text.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The functions that moved most or, where nothing moved, the largest.
 *
 * @param more how many others moved, or are known
 */
public record FunctionTable(List<Row> rows, int more) {
  private static final int MOST_ROWS = 10;

  /**
   * A function, without what it calls.
   *
   * @param before like {@code change}, empty where no change is shown
   * @param share its change as a part of the whole baseline, or else its part of the whole
   */
  public record Row(String function, String before, String now, String change, String share) {}

  static FunctionTable of(MetricByFunction code) {
    Breakdown breakdown = code.metric().breakdown();
    if (!code.showsChange()) {
      List<Row> rows =
          breakdown.routines().stream().limit(MOST_ROWS).map(one -> plain(code, one)).toList();
      return new FunctionTable(rows, breakdown.routines().size() - rows.size());
    }
    Set<String> listed = breakdown.routines().stream().map(Routine::name).collect(toSet());
    List<CodeChange> moved = code.changes().stream().filter(one -> one.gain() != 0).toList();
    List<Row> rows =
        moved.stream()
            .filter(change -> code.matters(change.gain()))
            .sorted(Comparator.comparingDouble(change -> -Math.abs(change.gain())))
            .limit(MOST_ROWS)
            .map(change -> changed(code, change, !listed.contains(change.function())))
            .toList();
    return new FunctionTable(rows, moved.size() - rows.size());
  }

  private static Row plain(MetricByFunction code, Routine routine) {
    return new Row(
        routine.name(),
        "",
        code.amount(routine.value()),
        "",
        code.total() > 0 ? Numbers.percent(routine.value() / code.total()) + " %" : "");
  }

  private static Row changed(MetricByFunction code, CodeChange change, boolean isGone) {
    Double whole = code.metric().baseline();
    return new Row(
        change.title(),
        side(code, change.before(), change.isNew()),
        side(code, change.now(), isGone),
        code.signed(change.gain()),
        whole != null && whole > 0 ? Numbers.change(change.gain() / whole) : "");
  }

  /** Of a function that a side does not list, only a bound is known. */
  private static String side(MetricByFunction code, double value, boolean isBound) {
    return (isBound && value > 0 ? "≤ " : "") + code.amount(value);
  }
}
