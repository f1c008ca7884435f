package dev.ranksum.model.result;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.Slope;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;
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

  /**
   * The line of a timing that has moved steadily, by half its band or more. It then stands in place
   * of the change points, which cut a slope into levels that fall short of its ends.
   */
  public Optional<Slope> slope(MetricResult metric) {
    return metric.kind() != Kind.TIMED
        ? Optional.empty()
        : Slope.in(values().toArray(), changePoints)
            .filter(
                line ->
                    Math.abs(line.last() - line.first()) > metric.band().around(line.first()) / 2);
  }

  /** Whether it ends worse than it began, by more than the band. */
  public boolean hasCrept(MetricResult metric) {
    Slope ends = slope(metric).orElseGet(this::levels);
    return (ends.last() - ends.first()) * metric.definition().better().worseSign()
        > metric.band().around(ends.first());
  }

  public String describe(MetricResult metric) {
    String runs = Words.count(points.size(), "run");
    Optional<Slope> slope = slope(metric);
    if (slope.isEmpty() && changePoints.isEmpty()) {
      return "No change point in " + runs + ".";
    }
    Slope ends = slope.orElseGet(this::levels);
    String unit = metric.definition().unit();
    int digits = Numbers.digitsToTellApart(ends.first(), ends.last(), unit);
    String change = Numbers.change(ends.first(), ends.last(), unit);
    return Numbers.quantity(ends.first(), unit, digits)
        + " -> "
        + Numbers.quantity(ends.last(), unit, digits)
        + (change.isEmpty() ? "" : " (" + change + ")")
        + " over "
        + runs
        + (slope.isPresent()
            ? ", little by little"
            : (changePoints.size() == 1 ? ", with a change point at " : ", with change points at ")
                + Words.some(changePoints.stream().map(this::nameOf).toList(), 4))
        + ".";
  }

  /** Runs that share a commit or a minute are told apart by their numbers. */
  public String nameOf(int position) {
    String name = points.get(position).name();
    return points.stream().filter(point -> point.name().equals(name)).count() > 1
        ? name + " #" + (position + 1)
        : name;
  }

  private Slope levels() {
    int firstEnd = changePoints.isEmpty() ? points.size() : changePoints.get(0);
    int lastStart = changePoints.isEmpty() ? 0 : changePoints.get(changePoints.size() - 1);
    return new Slope(level(0, firstEnd), level(lastStart, points.size()));
  }

  private double level(int from, int to) {
    return Doubles.of(points.subList(from, to).stream().mapToDouble(Point::value)).median();
  }
}
