package dev.ranksum.compare;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.derive.Derivations;
import dev.ranksum.derive.MeasuredCase;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Repetitions;
import dev.ranksum.experiment.Sampler;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.instrument.Observation;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Looks;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Holds a case to its base, its baseline, or both. A launch of the base that fails throws {@link
 * OtherSideFailed}.
 *
 * @param timingsOnly whether to leave out the launches that are not timed
 */
public record Comparison(Approved approved, Criteria criteria, boolean timingsOnly) {
  /** Waits for a machine, and launches the two sides in turns. */
  public Evidence between(Experiment experiment, BuiltSide own, Experiment.BuiltBase base)
      throws IOException {
    try (Sampler sampler = experiment.allocate(own, Optional.of(base))) {
      return of(sampler.inTurns());
    }
  }

  /**
   * The evidence on what is measured. Derived metrics are judged once their whole group has run.
   */
  public Evidence of(Repetitions launches) throws IOException {
    Approved measurable = approved.only(metric -> !metric.isDerived());
    Case wanted = launches.wanted();
    UntilClear rule =
        new UntilClear(
            new Looks(wanted.schedule().min(), wanted.schedule().max()),
            own -> Derivations.previewOf(new MeasuredCase(wanted, own)),
            measurable,
            criteria);
    boolean isTest = wanted.test().isPresent();
    // A deadlock ends within seconds where the ranks are watched, and at the timeout elsewhere.
    boolean repeatsFirst = isTest || launches.areInstrumented();
    if (!timingsOnly && !repeatsFirst) {
      launches.launchUntimed();
    }
    launches.repeat(rule);
    if (!timingsOnly && repeatsFirst && !isTest) {
      launches.launchUntimed();
    }
    if (!timingsOnly && isTest) {
      launches.launchUntimedIfShort(
          approved.portable().metrics().stream().map(Metric::source).collect(toSet()));
    }
    launches.findRaces(new SameAnswers(criteria));
    Evidence evidence = new Evidence(launches.sampled(), measurable, rule.lastLook());
    return !timingsOnly && followUp(launches, evidence.verdicts())
        ? new Evidence(launches.sampled(), measurable, rule.lastLook())
        : evidence;
  }

  private static boolean followUp(Repetitions launches, List<MetricResult> metrics)
      throws IOException {
    // A prediction is fitted line by line, so it needs the lines of both sides in every run.
    boolean predicts = launches.wanted().prediction().isPresent();
    return launches.followUp(
        observed(metrics.stream(), predicts),
        observed(metrics.stream().filter(one -> predicts || one.against().isPresent()), predicts));
  }

  private static List<Observation> observed(Stream<MetricResult> metrics, boolean predicts) {
    return metrics
        .filter(MetricResult::gated)
        .map(
            one ->
                new Observation(
                    one.role(), one.definition(), changeOf(one, predicts), one.breakdown()))
        .toList();
  }

  private static Observation.Change changeOf(MetricResult metric, boolean predicts) {
    if (metric.verdict() == Verdict.NEW) {
      return Observation.Change.NEW;
    }
    return metric.moved() && metric.current() != null
        ? Observation.Change.MOVED
        : predicts ? Observation.Change.PREDICTED : Observation.Change.NONE;
  }
}
