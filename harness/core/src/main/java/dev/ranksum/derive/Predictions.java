package dev.ranksum.derive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.derive.growth.Extrapolation;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeSite;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Prediction;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.stats.Doubles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The counts at the size that {@code predict} names. The largest case of a family has them. */
final class Predictions implements Derivation {
  private static final double BAND = 0.1;

  /** What a cache misses at a small size says nothing of a large one. */
  private static final Set<Role> UNPREDICTABLE = Set.of(Role.CACHE_MISSES, Role.CYCLES);

  @Override
  public Stream<String> axesOf(Case wanted) {
    return wanted.prediction().stream().flatMap(prediction -> prediction.axes().stream());
  }

  @Override
  public boolean isPeer(Case wanted) {
    return wanted.prediction().isPresent();
  }

  @Override
  public Map<CaseId, Derived> of(List<MeasuredCase> group) {
    Map<CaseId, Derived> derived = new HashMap<>();
    for (List<MeasuredCase> family :
        group.stream()
            .filter(member -> isPeer(member.wanted()))
            .sorted(Comparator.comparing(member -> askedOf(member).size(), Prediction.BY_SIZE))
            .collect(groupingBy(member -> askedOf(member).familyOf(member.id())))
            .values()) {
      MeasuredCase largest = family.get(family.size() - 1);
      derived.put(largest.id(), of(family, largest));
    }
    return derived;
  }

  private static Prediction askedOf(MeasuredCase member) {
    return member.wanted().prediction().orElseThrow();
  }

  private static Derived of(List<MeasuredCase> family, MeasuredCase largest) {
    Prediction asked = askedOf(largest);
    if (family.size() < asked.family()) {
      return Derived.gap(
          "its growth is not judged, since only "
              + family.size()
              + " of the "
              + asked.family()
              + " cases that \"predict\" needs were measured.");
    }
    if (countsOf(largest).findAny().isEmpty()) {
      return Derived.gap(
          "its growth is not judged, since it has no gated count. Collect work, memory, probe, io or kernels.");
    }
    Extrapolation extrapolation =
        new Extrapolation(asked, family.stream().map(member -> askedOf(member).size()).toList());
    List<Map<MetricKey, Metric>> counted =
        family.stream().map(member -> member.measured().byKey()).toList();
    List<Metric> lawful = new ArrayList<>();
    List<Metric> lawless = new ArrayList<>();
    for (Metric count : countsOf(largest).toList()) {
      MetricKey sum =
          Optional.of(count.key().reducedBy(Reduce.SUM))
              .filter(counted.get(counted.size() - 1)::containsKey)
              .orElse(count.key());
      Doubles values = valuesOf(count.key(), counted);
      List<Map<CodeSite, Double>> lines =
          family.stream().map(one -> linesOf(one, count, sum)).toList();
      Forecast forecast =
          count.key().equals(sum)
              ? extrapolation.ofSum(values, lines)
              : extrapolation.ofBusiest(values, valuesOf(sum, counted), lines);
      (forecast.terms().isEmpty() && values.max() > 0 ? lawless : lawful)
          .add(
              predicted(largest, count, Math.rint(forecast.value()))
                  .explainedBy(Breakdown.NONE.growing(forecast)));
    }
    return new Derived(lawful, List.of(), List.of(), List.of(), lawless);
  }

  /** The places of a critical path do not name the functions that do its work. */
  private static Map<CodeSite, Double> linesOf(MeasuredCase member, Metric count, MetricKey sum) {
    return count.measure().role() == Role.CRITICAL_PATH
        ? Map.of()
        : member.measured().sites().getOrDefault(sum, Map.of());
  }

  /** A call that a smaller case does not list has not occurred there. */
  private static Doubles valuesOf(MetricKey key, List<Map<MetricKey, Metric>> counted) {
    return Doubles.of(
        counted.stream()
            .mapToDouble(all -> all.containsKey(key) ? requireNonNull(all.get(key)).value() : 0));
  }

  /** The busiest rank's count only tells more than the sum where the ranks grow. */
  private static Stream<Metric> countsOf(MeasuredCase member) {
    Set<MetricKey> keys = member.measured().byKey().keySet();
    boolean overRanks = askedOf(member).axes().contains(CaseId.RANKS);
    return member.measured().metrics().stream()
        .filter(count -> isCost(count) && isGated(member.wanted(), count))
        .filter(
            count ->
                overRanks
                    || count.key().reduce() == Reduce.SUM
                    || !keys.contains(count.key().reducedBy(Reduce.SUM)));
  }

  private static boolean isCost(Metric count) {
    Measure measure = count.measure();
    return measure.kind() == Kind.EXACT
        && measure.better() == Better.LOWER
        && !measure.isInSeconds()
        && !UNPREDICTABLE.contains(measure.role())
        && !count.key().isAboutDefects(count.source())
        && !count.key().equals(MetricKey.TEST_PASSED)
        && !count.key().labels().values().containsKey(Labels.PEER);
  }

  private static boolean isGated(Case wanted, Metric count) {
    return rulesOf(wanted, count)
        .map(Tolerance::gate)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(count.measure().gate() == Gate.ALWAYS);
  }

  private static Stream<Tolerance> rulesOf(Case wanted, Metric count) {
    return wanted.tolerances().stream()
        .filter(rule -> rule.selector().namesMeasureOrKind())
        .filter(rule -> rule.selector().matches(wanted.id().toString(), count.key(), Kind.EXACT));
  }

  @Override
  public List<Metric> previewOf(MeasuredCase member) {
    return isPeer(member.wanted())
        ? countsOf(member).map(count -> predicted(member, count, count.value())).toList()
        : List.of();
  }

  /** It may move as far as the count itself, on each rank of the real runs. */
  private static Metric predicted(MeasuredCase member, Metric count, double value) {
    Measure of = count.measure();
    Prediction asked = askedOf(member);
    int ranks = asked.axes().indexOf(CaseId.RANKS);
    double processes =
        ranks < 0 || count.key().reduce() != Reduce.SUM
            ? 1
            : asked.target().get(ranks) / asked.size().get(ranks);
    double band =
        rulesOf(member.wanted(), count)
            .map(Tolerance::band)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(of.counting().usualBand());
    MetricKey key = count.key().predicted();
    Measure measure =
        new Measure(
                key.measure(),
                of.unit(),
                Kind.EXACT,
                Better.LOWER,
                key.reduce(),
                of.portable(),
                Gate.ALWAYS,
                Set.of())
            .as(Role.PREDICTION)
            .counted(
                new Counting(Math.max(BAND, band), false, of.counting().usualAmount() * processes))
            .holdingFor(of.basis());
    return new Metric(
        key,
        of.is(Measure.Trait.BASIS_IS_TOOLCHAIN)
            ? measure.with(Measure.Trait.BASIS_IS_TOOLCHAIN)
            : measure,
        Metric.GROWTH,
        Doubles.of(value),
        0,
        false,
        null);
  }
}
