package dev.ranksum.verdict;

import dev.ranksum.model.derived.Peer;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.verdict.rule.Leeway;
import dev.ranksum.verdict.rule.RankTest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks {@code same_across}: each result of a case must agree with that of its peer. */
final class AcrossCases {
  /** A case's result, with the values of all its launches. */
  private record Answer(CaseId id, Metric metric) {}

  private final CaseId id;
  private final Measured measured;
  private final Criteria criteria;
  private final List<MetricResult> excused = new ArrayList<>();

  public AcrossCases(CaseId id, Measured measured, Criteria criteria) {
    this.id = id;
    this.measured = measured;
    this.criteria = criteria;
  }

  public List<MetricResult> check(List<MetricResult> results, List<Peer> peers) {
    if (peers.isEmpty()) {
      return results;
    }
    Map<MetricKey, Metric> metrics = measured.byKey();
    Map<MetricKey, MetricResult> checked = new LinkedHashMap<>();
    results.forEach(result -> checked.put(result.key(), result));
    for (Peer peer : peers) {
      Metric metric = metrics.get(peer.key());
      MetricResult result = checked.get(peer.key());
      if (metric != null && result != null && result.kind() == Kind.RESULT) {
        checked.put(peer.key(), weighed(check(result, new Answer(id, metric), peer)));
      } else if (metric == null && result == null) {
        checked.put(peer.key(), weighed(lacking(peer)));
      }
    }
    return Importance.mostFirst(checked.values().stream());
  }

  /** Those that differ, but are not gated, or differ only in their last printed digit. */
  public List<MetricResult> excused() {
    return List.copyOf(excused);
  }

  /**
   * A tolerance that asks for agreement gates it, as a limit would. A collector asks it of all its
   * metrics, and {@code gate: false} is how one is left out.
   */
  private MetricResult weighed(MetricResult result) {
    if (result.checked().acrossCases() != Checked.Outcome.MISSED || result.gated()) {
      return result;
    }
    if (criteria.gatedKinds().contains(result.kind()) && !policyOf(result).sameAcross().isEmpty()) {
      return result.with(Standard.Gated.YES);
    }
    excused.add(result);
    return result;
  }

  private Policy policyOf(MetricResult result) {
    return new Policy(criteria, result, result.definition());
  }

  private MetricResult check(MetricResult result, Answer own, Peer peer) {
    if (peer.metric().isEmpty()) {
      return missed(result, new Reason.OnlyInOne(peer.id().toString(), true));
    }
    Answer first = new Answer(peer.id(), peer.metric().get());
    Policy policy = policyOf(result);
    MetricResult held = compare(result, own, first, policy);
    if (held.checked().acrossCases() == Checked.Outcome.MISSED) {
      return policy
          .unnamedRule(
              other ->
                  compare(result, own, first, other).checked().acrossCases() == Checked.Outcome.MET)
          .filter(hint -> !held.reasons().contains(hint))
          .map(held::also)
          .orElse(held);
    }
    if (own.metric.fields().isEmpty()
        && policy.band().around(first.metric.value()) > 0
        && gap(own, first, digits -> new Leeway(policy.band(), Digits.NONE)).isPresent()) {
      excused.add(result);
    }
    return held;
  }

  private static MetricResult compare(
      MetricResult result, Answer own, Answer first, Policy policy) {
    if (first.metric.field().isPresent() && !own.metric.fields().isEmpty()) {
      return compareFields(result, own, first, policy);
    }
    return gap(own, first, digits -> new Leeway(policy.band(), digits))
        .map(why -> missed(result, why))
        .orElseGet(() -> met(result, first));
  }

  /** How a number differs: in its reduced value, or else on some rank. */
  private static Optional<Reason> gap(Answer own, Answer first, Function<Digits, Leeway> leeway) {
    double there = first.metric.samples().median();
    OptionalDouble outlier =
        leeway
            .apply(own.metric.digits().and(first.metric.digits()))
            .outlier(there, own.metric.samples());
    if (outlier.isPresent()) {
      return Optional.of(
          dependsOn(own, first, List.of(outlier.getAsDouble(), there), Optional.empty()));
    }
    if (own.metric.measure().is(Measure.Trait.REDUCED_ON_REQUEST)) {
      return Optional.empty();
    }
    ByRank mine = own.metric.onEachRank();
    ByRank theirs = first.metric.onEachRank();
    return new RankTest(leeway.apply(mine.digits().and(theirs.digits())))
        .worstOf(theirs.typical(), mine)
        .map(ranks -> dependsOn(own, first, List.of(), Optional.of(ranks)));
  }

  private static Reason dependsOn(
      Answer own, Answer first, List<Double> values, Optional<Reason.OnRanks> ranks) {
    return new Reason.DependsOn(
        own.id.differencesFrom(first.id), first.id.toString(), values, ranks);
  }

  /** One difference is told: that from the other case, which no approval mends. */
  private static MetricResult compareFields(
      MetricResult result, Answer own, Answer first, Policy policy) {
    Difference difference =
        policy
            .fieldTest()
            .worstOf(first.metric.field().orElseThrow(), own.metric.fields())
            .difference();
    if (difference.passes()) {
      return met(result, first);
    }
    Stream<Reason> reasons =
        Stream.concat(
            Stream.of(new Reason.FieldDiffers(difference, Optional.of(first.id.toString()))),
            result.reasons().stream().filter(reason -> !(reason instanceof Reason.FieldDiffers)));
    return missed(
        result.because(reasons.toList()), dependsOn(own, first, List.of(), Optional.empty()));
  }

  private MetricResult lacking(Peer peer) {
    Metric there = peer.metric().orElseThrow();
    MetricResult alone =
        new Evidence(Sampled.of(measured.with(List.of(there))), Approved.NOTHING, criteria)
            .verdicts()
            .get(0);
    return missed(
        alone.with(Values.Gone.of(there.value())).because(List.of()),
        new Reason.OnlyInOne(peer.id().toString(), false));
  }

  private static MetricResult met(MetricResult result, Answer first) {
    return result
        .also(new Reason.SameAsIn(first.id.toString()))
        .with(result.checked().acrossCases(Checked.Outcome.MET));
  }

  private static MetricResult missed(MetricResult result, Reason why) {
    return result
        .overruled(Verdict.CHANGED, why)
        .with(result.checked().acrossCases(Checked.Outcome.MISSED));
  }
}
