package dev.ranksum.model.result;

import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One metric over several runs, oldest first.
 *
 * @param changePoints the positions at which a new level starts, in order
 */
public record Trend(List<Point> points, List<Integer> changePoints) {
  /**
   * One run.
   *
   * @param name its commit in short, or its date
   * @param approval the reason, if it became the baseline
   */
  public record Point(String name, String started, double value, @Nullable String approval) {}

  public Doubles values() {
    return Doubles.of(points.stream().mapToDouble(Point::value));
  }

  /** Whether the last level is worse than the first by more than the band. */
  public boolean hasCrept(MetricResult metric) {
    return (lastLevel() - firstLevel()) * metric.definition().better().worseSign()
        > metric.band().around(firstLevel());
  }

  public String describe(MetricResult metric) {
    String runs = Words.count(points.size(), "run");
    if (changePoints.isEmpty()) {
      return "No change point in " + runs + ".";
    }
    String unit = metric.definition().unit();
    int digits = Numbers.digitsToTellApart(firstLevel(), lastLevel(), unit);
    double change = lastLevel() / firstLevel() - 1;
    return Numbers.quantity(firstLevel(), unit, digits)
        + " -> "
        + Numbers.quantity(lastLevel(), unit, digits)
        + (Double.isFinite(change) ? " (" + Numbers.change(change) + ")" : "")
        + " over "
        + runs
        + ", with "
        + (changePoints.size() == 1 ? "a change point at " : "change points at ")
        + Words.some(changePoints.stream().map(start -> points.get(start).name()).toList(), 4)
        + ".";
  }

  private double firstLevel() {
    return level(0, changePoints.isEmpty() ? points.size() : changePoints.get(0));
  }

  private double lastLevel() {
    return level(
        changePoints.isEmpty() ? 0 : changePoints.get(changePoints.size() - 1), points.size());
  }

  private double level(int from, int to) {
    return Doubles.of(points.subList(from, to).stream().mapToDouble(Point::value)).median();
  }
}
