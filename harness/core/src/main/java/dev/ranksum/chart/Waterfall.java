package dev.ranksum.chart;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.chart.Steps.Bar;
import dev.ranksum.chart.Steps.Step;
import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * How the regions' changes add up to that of the whole. Maxima do not add, so a time is the mean
 * over the ranks, or that of one rank where the change is confined to few.
 */
final class Waterfall {
  private static final int MOST_STEPS = 8;

  /** The change is confined if one rank's is this many times the mean. */
  private static final double CONFINED = 1.8;

  /** What is left of a sum, below this share of its terms, is rounding. */
  private static final double ROUNDING = 1e-9;

  /** One statistic for all the bars, since two would not add up. */
  private record Basis(ToDoubleFunction<MetricResult> change, String words) {}

  private Waterfall() {}

  static Optional<Figure> of(Family family) {
    if (!family.hasBaseline() || !family.addsUp()) {
      return Optional.empty();
    }
    List<MetricResult> regions =
        family.metrics().stream().filter(metric -> !metric.role().isSumOfRegions()).toList();
    List<MetricResult> whole = wholeOf(family);
    Basis basis = basisOf(family, Stream.concat(regions.stream(), whole.stream()).toList());
    List<Step> all =
        regions.stream()
            .map(
                metric ->
                    new Step(Captions.subject(metric.key()), basis.change().applyAsDouble(metric)))
            .filter(step -> step.change() != 0)
            .sorted(Comparator.comparingDouble(step -> -Math.abs(step.change())))
            .toList();
    if (all.size() < 2) {
      return Optional.empty();
    }
    int named = all.size() <= MOST_STEPS + 1 ? all.size() : MOST_STEPS;
    List<Step> steps = new ArrayList<>(all.subList(0, named));
    steps.sort(Comparator.comparingDouble(Step::change).reversed());
    if (named < all.size()) {
      steps.add(
          new Step(Words.count(all.size() - named, "other"), sum(all.subList(named, all.size()))));
    }
    Step total =
        whole.isEmpty()
            ? new Step("together", sum(all), Bar.WHOLE)
            : new Step(
                whole.get(0).key().region(),
                whole.stream().mapToDouble(basis.change()).sum(),
                Bar.WHOLE);
    String caption = "Each bar starts where the one above ends." + basis.words();
    double remainder = total.change() - sum(all);
    if (Math.abs(remainder) > ROUNDING * Math.abs(all.get(0).change())) {
      steps.add(new Step("the remainder", remainder, Bar.REMAINDER));
      caption +=
          " The remainder is what no region covers, less what overlapping regions count twice.";
    }
    return Optional.of(Steps.draw(family, steps, total, caption));
  }

  private static double sum(List<Step> steps) {
    return steps.stream().mapToDouble(Step::change).sum();
  }

  /** The times that the regions are parts of: the main loops', or else the job's. */
  private static List<MetricResult> wholeOf(Family family) {
    return Stream.of(Role.LOOP_TIME, Role.JOB_TIME)
        .map(role -> family.metrics().stream().filter(metric -> metric.role() == role).toList())
        .filter(metrics -> !metrics.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static Basis basisOf(Family family, List<MetricResult> metrics) {
    // The ranks end together, so a whole that is not given by rank is that of each.
    boolean byRank =
        metrics.stream()
                .allMatch(
                    metric -> PerRank.of(metric).isPresent() || metric.role().isSumOfRegions())
            && metrics.stream()
                .flatMap(metric -> PerRank.of(metric).stream())
                .anyMatch(row -> row.now().count() > 1);
    OptionalInt lostMost = byRank ? rankThatLostMost(family) : OptionalInt.empty();
    if (lostMost.isPresent()) {
      int rank = lostMost.getAsInt();
      return new Basis(
          overRanks(row -> rank < row.now().count() ? row.changeOn(rank) : 0),
          " Values are those of rank " + rank + ", which lost most." + family.aboutRanks());
    }
    Reduce reduce = family.first().key().reduce();
    return byRank && reduce != Reduce.SUM
        ? new Basis(
            overRanks(PerRank::meanChange),
            " Values are means over the ranks." + family.aboutRanks())
        : new Basis(
            Waterfall::change,
            " Values are those of the table of metrics: each region's " + reduce + ".");
  }

  private static ToDoubleFunction<MetricResult> overRanks(ToDoubleFunction<PerRank> statistic) {
    return metric ->
        PerRank.of(metric).map(statistic::applyAsDouble).orElseGet(() -> change(metric));
  }

  /** A region that is new or gone is zero on the side that lacks it. */
  private static double change(MetricResult metric) {
    return requireNonNullElse(metric.current(), 0.0) - requireNonNullElse(metric.baseline(), 0.0);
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
}
