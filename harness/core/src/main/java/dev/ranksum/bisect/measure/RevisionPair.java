package dev.ranksum.bisect.measure;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.explain.Explanation;
import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Remark;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.Case;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Importance;
import dev.ranksum.verdict.LimitCheck;
import dev.ranksum.verdict.Verdicts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Two revisions of a case that were launched in turns, and judged with no stored baseline: an
 * approval between the two must not hide the loss.
 *
 * @param remarks how the two recipes differ
 */
public record RevisionPair(Case wanted, Evidence evidence, List<Remark> remarks) {
  Optional<MetricResult> find(MetricKey key) {
    return evidence.verdicts().stream().filter(metric -> metric.key().equals(key)).findFirst();
  }

  RevisionPair with(Evidence other) {
    return new RevisionPair(wanted, other, remarks);
  }

  /** The metrics, where a limit counts only if the earlier revision met it. */
  public List<MetricResult> metrics() {
    Map<MetricKey, MetricResult> now = pastLimits();
    Set<MetricKey> before = reversed().pastLimits().keySet();
    return Importance.mostFirst(
        evidence.verdicts().stream()
            .map(
                metric ->
                    metric.kind() == Kind.TIMED
                            || !(metric.values() instanceof Values.Compared)
                            || before.contains(metric.key())
                        ? metric
                        : now.getOrDefault(metric.key(), metric)));
  }

  /** The metrics of the later revision that miss a limit. */
  Map<MetricKey, MetricResult> pastLimits() {
    return wanted.limits().isEmpty()
        ? Map.of()
        : new LimitCheck(wanted.limits(), evidence.sampled().own(), evidence.criteria())
            .check(evidence.verdicts()).stream()
                .filter(metric -> metric.isPastApproval() && metric.current() != null)
                .collect(toMap(MetricResult::key, metric -> metric));
  }

  /** The earlier revision against the later one. */
  RevisionPair reversed() {
    Sampled sampled = evidence.sampled();
    return with(
        new Evidence(
            sampled.with(sampled.base().orElseThrow().measured(), base -> sampled.own()),
            Approved.NOTHING,
            evidence.criteria()));
  }

  /** One metric's change in a sentence. The other metrics only help to say where it arose. */
  String finding(MetricResult metric) {
    if (metric.verdict() == Verdict.PASSED || metric.verdict() == Verdict.NEW) {
      return Movement.subject(metric) + " " + Movement.of(metric);
    }
    List<MetricResult> alone =
        evidence.verdicts().stream()
            .map(
                one ->
                    one.key().equals(metric.key())
                        ? metric.with(Standard.Gated.YES)
                        : one.with(Standard.Gated.NO))
            .toList();
    return Explanation.of(metric.verdict(), alone, List.of()).findings().get(0).text();
  }

  /** As a case of a report. */
  public CaseResult result(String description) {
    List<MetricResult> metrics = metrics();
    return Explanation.of(Verdicts.ofCase(metrics), metrics, remarks)
        .toResult(
            wanted.id().toString(),
            evidence.sampled().own().repetitions(),
            Execution.none(wanted.file(), description),
            List.of());
  }
}
