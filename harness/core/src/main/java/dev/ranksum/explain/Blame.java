package dev.ranksum.explain;

import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.explain.growth.GrowthStory;
import dev.ranksum.explain.path.PathStory;
import dev.ranksum.model.Location;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The line that a red metric points to. */
final class Blame {
  private Blame() {}

  /** With all metrics of its case, since the work of the busiest rank has no lines of its own. */
  static Optional<Location> of(MetricResult metric, List<MetricResult> all) {
    if (!metric.red()) {
      return Optional.empty();
    }
    return metric
        .reasonsOf(Reason.MissesLimit.class)
        .findFirst()
        .flatMap(miss -> Location.leading(miss.place()))
        .or(() -> GrowthStory.of(metric, all).flatMap(GrowthStory::place))
        .or(() -> PathStory.of(metric, all).flatMap(PathStory::blame))
        .or(() -> metric.counting().byFunction() ? inWork(all) : inCalls(metric));
  }

  private static Optional<Location> inWork(List<MetricResult> all) {
    return all.stream()
        .filter(
            one -> one.counting().byFunction() && one.red() && !one.baselineBreakdown().isEmpty())
        .flatMap(one -> CodeChange.of(one).stream().limit(1))
        .flatMap(function -> function.lines().stream().limit(1))
        .filter(line -> line.gain() > 0)
        .findFirst()
        .flatMap(line -> line.line().inProject());
  }

  private static Optional<Location> inCalls(MetricResult metric) {
    return SiteChange.between(metric.baselineBreakdown(), metric.breakdown()).stream()
        .filter(change -> change.gain() > 0)
        .max(Comparator.comparingDouble(SiteChange::gain))
        .flatMap(SiteChange::now)
        .flatMap(SiteChange.Site::line)
        .flatMap(CodeLine::inProject);
  }
}
