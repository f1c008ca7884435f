package dev.ranksum.verdict;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Optional;

/**
 * Says which derived metrics of a baseline or a base this run must give.
 *
 * @param now what this run has derived for the case
 * @param measured what it has measured of the case
 */
public record Derivable(Derived now, Measured measured) {
  public Approved of(Approved approved) {
    return new Approved(
        of(approved.portable()),
        of(approved.onTestbed()),
        approved.atBase(),
        approved.accepted(),
        approved.lasting());
  }

  public Measured of(Measured before) {
    return before.with(
        before.metrics().stream().filter(this::isOwed).map(this::atTodaysTarget).toList());
  }

  private boolean isOwed(Metric before) {
    if (!now.hasAttempted(before.source())) {
      // A gap has its own warning.
      return now.gaps().isEmpty();
    }
    Forecast was = before.breakdown().growth();
    if (was == null) {
      return true;
    }
    // A count that is gone has its own verdict, and jitter or a fixed cost can tip a law that
    // barely fitted.
    return measured.metrics().stream().anyMatch(one -> one.key().predicted().equals(before.key()))
        && forecastOf(before, now.lawless()).filter(was::hasShapeOf).isEmpty();
  }

  private Metric atTodaysTarget(Metric before) {
    Forecast was = before.breakdown().growth();
    if (was == null) {
      return before;
    }
    return forecastOf(before, now.metrics())
        .filter(is -> is.axes().equals(was.axes()) && !is.target().equals(was.target()))
        .map(is -> was.at(is.target()))
        .map(
            moved ->
                before
                    .with(Doubles.of(Math.rint(moved.value())))
                    .explainedBy(Breakdown.NONE.growing(moved)))
        .orElse(before);
  }

  private static Optional<Forecast> forecastOf(Metric like, List<Metric> among) {
    return among.stream()
        .filter(one -> one.key().equals(like.key()))
        .findFirst()
        .map(one -> one.breakdown().growth());
  }
}
