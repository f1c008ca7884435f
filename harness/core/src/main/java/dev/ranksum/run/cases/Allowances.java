package dev.ranksum.run.cases;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Which of the differences that were approved against an earlier base still count against the
 * run's.
 */
record Allowances(List<Allowance> ours, Map<String, String> theirs) {
  Allowances(Baseline today, Baseline base) {
    this(today.portable().accepted(), base.portable().acceptedRuns());
  }

  /** With {@code inputs} as the hash of today's files and commands. */
  List<Allowance> lasting(String testbed, Supplier<String> inputs) {
    return ours.stream()
        .flatMap(one -> one.carriedOver(theirs.get(one.key().name()), testbed, inputs).stream())
        .toList();
  }

  /** Says why a metric is red though this change has an approval for it. */
  Optional<String> lapsed(List<MetricResult> metrics) {
    Map<MetricKey, Allowance> unmerged =
        ours.stream()
            .filter(
                one ->
                    one.approval()
                        .filter(own -> !own.run().equals(theirs.get(one.key().name())))
                        .isPresent())
            .collect(toMap(Allowance::key, one -> one, (one, other) -> one));
    List<MetricKey> red =
        metrics.stream()
            .filter(
                metric -> {
                  Allowance allowance = unmerged.get(metric.key());
                  return allowance != null
                      && metric.red()
                      && metric
                          .against()
                          .filter(base -> !base.equals(allowance.against()))
                          .isPresent()
                      && (metric.verdict() != Verdict.MISSING || allowance.value() == null)
                      && !metric.has(Reason.Allowed.class::isInstance);
                })
            .map(MetricResult::key)
            .distinct()
            .toList();
    return red.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "what was accepted for "
                + Words.some(red, 5)
                + " does not count against this base, which has changed since. If the change is still intended, approve it again.");
  }
}
