package dev.ranksum.verdict;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What a case's baseline holds it to, in the form that a measurement has.
 *
 * @param atBase for each metric in the base's own baseline, whether this one has the same value
 * @param accepted the slowdowns that were approved, each against one base
 * @param lasting those of them that carry over to the base of this run
 */
public record Approved(
    Measured portable,
    Measured onTestbed,
    Map<MetricKey, Boolean> atBase,
    List<Allowance> accepted,
    List<Allowance> lasting) {
  public static final Approved NOTHING = of(Measured.NONE);

  /** As if all of a measurement had been approved. */
  public static Approved of(Measured all) {
    return new Approved(all, all, Map.of(), List.of(), List.of());
  }

  public static Approved of(Baseline baseline) {
    return of(baseline, Baseline.NONE, List.of());
  }

  public static Approved of(Baseline baseline, Baseline ofBase, List<Allowance> lasting) {
    Map<MetricKey, BaselineMetric> own = baseline.byKey();
    Map<MetricKey, Boolean> atBase = new HashMap<>();
    ofBase
        .byKey()
        .forEach(
            (key, line) ->
                atBase.put(
                    key, Optional.ofNullable(own.get(key)).filter(line::hasValueOf).isPresent()));
    return new Approved(
        baseline.portable().measured(),
        baseline.onTestbed().measured(),
        atBase,
        baseline.portable().accepted(),
        lasting);
  }

  public Approved only(Predicate<Metric> kept) {
    return new Approved(portable.only(kept), onTestbed.only(kept), atBase, accepted, lasting);
  }

  /** The part that has the metrics of some definition. */
  Measured partOf(Definition definition) {
    return definition.portable() ? portable : onTestbed;
  }
}
