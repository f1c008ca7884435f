package dev.ranksum.chart;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Rows;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * How the regions' changes add up. Maxima do not add, so it takes means over the ranks, or one rank
 * where the change is confined to few.
 */
final class Waterfall {
  private static final int MOST_STEPS = 8;
  private static final double ROW = 22;

  /** The change is confined if one rank's is this many times the mean. */
  private static final double CONFINED = 1.8;

  private record Step(String name, double change) {}

  private Waterfall() {}

  static Optional<Figure> of(Family family) {
    OptionalInt rank = rankThatLostMost(family);
    List<Step> all =
        family.metrics().stream()
            .filter(metric -> metric.current() != null && !metric.role().isSumOfRegions())
            .map(metric -> new Step(Captions.subject(metric.key()), change(metric, rank)))
            .filter(step -> step.change() != 0)
            .sorted(Comparator.comparingDouble(step -> -Math.abs(step.change())))
            .toList();
    if (all.size() < 2 || !family.hasBaseline() || !family.addsUp()) {
      return Optional.empty();
    }
    int named = all.size() <= MOST_STEPS + 1 ? all.size() : MOST_STEPS;
    List<Step> steps = new ArrayList<>(all.subList(0, named));
    steps.sort(Comparator.comparingDouble(Step::change).reversed());
    if (named < all.size()) {
      steps.add(
          new Step(
              Words.count(all.size() - named, "other"),
              all.stream().skip(named).mapToDouble(Step::change).sum()));
    }
    return Optional.of(draw(family, steps, rank));
  }

  private static OptionalInt rankThatLostMost(Family family) {
    return PerRank.of(family.first()).filter(row -> row.metric().red()).stream()
        .flatMapToInt(
            row ->
                MovedRank.among(List.of(row))
                    .limit(1)
                    .mapToInt(MovedRank::rank)
                    .filter(rank -> row.changeOn(rank) > CONFINED * row.meanChange()))
        .findFirst();
  }

  private static double change(MetricResult metric, OptionalInt rank) {
    return PerRank.of(metric)
        .map(
            ranks ->
                rank.isEmpty()
                    ? ranks.meanChange()
                    : rank.getAsInt() < ranks.now().count() ? ranks.changeOn(rank.getAsInt()) : 0)
        .orElse(requireNonNull(metric.current()) - requireNonNullElse(metric.baseline(), 0.0));
  }

  private static Figure draw(Family family, List<Step> steps, OptionalInt rank) {
    double[] levels = new double[steps.size() + 1];
    for (int i = 0; i < steps.size(); i++) {
      levels[i + 1] = levels[i] + steps.get(i).change();
    }
    Rows rows =
        new Rows(
            Stream.concat(steps.stream().map(Step::name), Stream.of("together")).toList(),
            ROW,
            DoubleStream.of(levels),
            family.unit(),
            "change in " + Captions.axis(family.first()));
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      String amount = Captions.signed(step.change(), family.unit());
      rows.canvas.line(
          "axis", rows.x(levels[i + 1]), rows.y(i), rows.x(levels[i + 1]), rows.y(i + 1));
      rows.bar(
          step.change() > 0 ? "rise" : "fall",
          levels[i],
          levels[i + 1],
          rows.y(i),
          ROW - 8,
          step.name() + ": " + amount);
      rows.value("", rows.y(i), amount);
    }
    double total = levels[steps.size()];
    rows.bar("sum", 0, total, rows.y(steps.size()), ROW - 8, "");
    rows.value("strong", rows.y(steps.size()), Captions.signed(total, family.unit()));
    return rows.figure(
        "The regions behind the change in " + family.measure(),
        "Each bar starts where the one above ends."
            + (family.first().ranks() == null
                ? ""
                : rank.isEmpty()
                    ? " Values are means over the ranks."
                    : " Values are those of rank " + rank.getAsInt() + ", which lost most."));
  }
}
