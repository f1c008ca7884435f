package dev.ranksum.derive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.derived.Derived;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Parallel efficiency: a case's times against those of the same case on the fewest ranks. */
final class Efficiency implements Derivation {
  private static final String GAP =
      "its efficiency is not judged, since the case with the fewest ranks has not run.";

  @Override
  public Stream<String> axesOf(Case wanted) {
    return Stream.ofNullable(wanted.scaling()).map(study -> CaseId.RANKS);
  }

  @Override
  public Map<CaseId, Derived> of(List<MeasuredCase> group) {
    Map<CaseId, Measured> smallest = new HashMap<>();
    group.stream()
        .filter(this::hasFewestRanks)
        .forEach(member -> smallest.put(member.id().overRanks(), member.measured()));
    Map<CaseId, Derived> derived = new HashMap<>();
    for (MeasuredCase member : group) {
      Case.Growth growth = member.wanted().scaling();
      if (growth != null && !hasFewestRanks(member)) {
        Measured reference = smallest.get(member.id().overRanks());
        double ideal = growth.strong() ? (double) growth.fewestRanks() / growth.ranks() : 1;
        derived.put(
            member.id(),
            reference == null
                ? Derived.gap(GAP)
                : new Derived(
                    efficiencies(member.measured(), reference, ideal),
                    List.of(),
                    List.of(),
                    List.of()));
      }
    }
    return derived;
  }

  private boolean hasFewestRanks(MeasuredCase member) {
    return isPeer(member.wanted());
  }

  @Override
  public boolean isPeer(Case wanted) {
    Case.Growth growth = wanted.scaling();
    return growth != null && growth.ranks() == growth.fewestRanks();
  }

  @Override
  public List<Metric> previewOf(MeasuredCase member) {
    return member.wanted().scaling() == null
        ? List.of()
        : efficiencies(member.measured(), member.measured(), 1);
  }

  /** With {@code ideal} as the share of the reference's time that perfect scaling would take. */
  private static List<Metric> efficiencies(Measured measured, Measured reference, double ideal) {
    Map<MetricKey, Double> before =
        times(reference).collect(toMap(Efficiency::key, Metric::value, Math::max));
    return times(measured)
        .filter(time -> before.containsKey(key(time)) && time.samples().min() > 0)
        .map(time -> efficiency(time, ideal * requireNonNull(before.get(key(time)))))
        .toList();
  }

  private static Metric efficiency(Metric time, double best) {
    Measure of = time.measure();
    Gate gate = of.gate() == Gate.WHEN_NAMED ? Gate.WHEN_NAMED : Gate.ALWAYS;
    Measure measure =
        new Measure(
                "efficiency",
                "",
                of.kind(),
                Better.HIGHER,
                Reduce.MIN,
                of.portable(),
                gate,
                Set.of())
            .holdingFor(of.basis());
    Doubles samples = Doubles.of(time.samples().stream().map(seconds -> best / seconds));
    return new Metric(
        key(time),
        measure,
        Metric.SCALING,
        samples,
        samples.median() * time.resolution() / time.value(),
        false,
        null);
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
                        || (metric.measure().gate() == Gate.ALWAYS
                            && !measured.completeSources().contains(metric.source()))));
  }

  private static MetricKey key(Metric time) {
    return new MetricKey(
        time.key().region(), time.key().labels().without("processes"), "efficiency", Reduce.MIN);
  }
}
