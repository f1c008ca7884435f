package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.stats.Doubles;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Derives parallel efficiency: each case's times against those of the case that differs only in
 * having the fewest ranks.
 */
public final class Scaling {

  private record Reference(int ranks, Map<MetricKey, Double> times) {}

  private final Map<CaseId, Reference> references = new ConcurrentHashMap<>();

  /** Notes the times of the case with the fewest ranks. */
  public void keep(Case wanted, Measured measured) {
    if (wanted.scaling() != null && wanted.scaling().ranks() == wanted.scaling().fewestRanks()) {
      references.put(
          wanted.id().overRanks(),
          new Reference(
              wanted.scaling().ranks(),
              times(measured)
                  .collect(
                      Collectors.toMap(
                          Scaling::key, metric -> metric.samples().median(), Math::max))));
    }
  }

  /** Whether the case should have an efficiency, and its reference has not run. */
  public boolean lacksReference(Case wanted) {
    return wanted.scaling() != null
        && wanted.scaling().ranks() != wanted.scaling().fewestRanks()
        && !references.containsKey(wanted.id().overRanks());
  }

  public Measured withEfficiency(Case wanted, Measured measured) {
    Case.Growth growth = wanted.scaling();
    Reference reference = references.get(wanted.id().overRanks());
    if (growth == null || reference == null || growth.ranks() == reference.ranks()) {
      return measured;
    }
    double ideal = growth.strong() ? (double) reference.ranks() / growth.ranks() : 1;
    Stream<Metric> derived =
        times(measured)
            .filter(time -> reference.times().containsKey(key(time)) && time.samples().min() > 0)
            .map(
                time -> {
                  Measure of = time.measure();
                  Measure efficiency =
                      new Measure(
                          "efficiency",
                          Role.EFFICIENCY,
                          "",
                          of.kind(),
                          Better.HIGHER,
                          Reduce.MIN,
                          of.portable(),
                          of.gate() == Gate.WHEN_NAMED || of.gate() == Gate.AS_STORED
                              ? of.gate()
                              : Gate.ALWAYS,
                          Set.of(),
                          of.basis(),
                          Set.of());
                  double best = ideal * requireNonNull(reference.times().get(key(time)));
                  Doubles samples =
                      Doubles.of(time.samples().stream().map(seconds -> best / seconds));
                  return new Metric(
                      key(time),
                      efficiency,
                      Metric.SCALING,
                      samples,
                      samples.median() * time.resolution() / time.samples().median(),
                      false,
                      null);
                });
    return new Measured(
        measured.repetitions(),
        Stream.concat(measured.metrics().stream(), derived).toList(),
        measured.completeSources(),
        measured.runTimes());
  }

  /**
   * The whole launch, and the times that the program reports as its own. A profile's regions are
   * parts, and have no efficiency.
   */
  private static Stream<Metric> times(Measured measured) {
    return measured.metrics().stream()
        .filter(
            metric ->
                metric.measure().role().isTime()
                    && metric.measure().isInSeconds()
                    && (metric.key().equals(MetricKey.TOTAL_TIME)
                        || metric.measure().role() == Role.LOOP_TIME
                        || metric.measure().gate() == Gate.AS_STORED
                        || (metric.measure().gate() == Gate.ALWAYS
                            && !measured.completeSources().contains(metric.source()))));
  }

  private static MetricKey key(Metric time) {
    return new MetricKey(
        time.key().region(), time.key().labels().without("processes"), "efficiency", Reduce.MIN);
  }
}
