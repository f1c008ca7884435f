package dev.ranksum.baseline;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.Movement;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts into a portable file the differences from another revision that are approved. */
record Acceptance(Execution execution, Draft portable) {
  void allow(MetricResult result, String against) {
    Double before = result.baseline();
    Double now = result.current();
    Allowance.Terms terms =
        new Allowance.Terms(
            before,
            execution.baseAccepted().get(result.key().name()),
            result.definition().portable() ? null : execution.testbed(),
            result.kind() == Kind.TIMED ? execution.inputs() : null);
    portable.accept(
        new Allowance(
            result.key(),
            against,
            now == null || before == null ? null : before == 0 ? now : now / before,
            Optional.of(terms),
            Optional.empty()),
        "accepted "
            + BaselineEdit.name(result)
            + " "
            + Movement.of(result)
            + ", against "
            + Words.shortened(against, 15)
            + ", until it is merged");
  }

  /**
   * Gives each gated timing an entry, so that two branches can accept slowdowns of two of them.
   * This happens only when a file is begun or converted: at any other time, it would be a change
   * that branches could disagree on.
   */
  void keepPlaces(List<MetricResult> results, Draft onTestbed) {
    Set<MetricKey> timings =
        results.stream()
            .filter(
                result ->
                    result.gatedByScenario()
                        && result.kind() == Kind.TIMED
                        && result.current() != null)
            .map(result -> result.key().reducedBy(Reduce.SUM))
            .collect(toSet());
    if (timings.size() < 2 || !portable.isWrittenAfresh()) {
      return;
    }
    portable.keepPlaces(timings);
    if (portable.log.isEmpty()
        && portable.isNew()
        && onTestbed.isNew()
        && !onTestbed.log.isEmpty()) {
      portable.log.add(
          "named " + Words.count(timings.size(), "timing") + ", whose values are on each testbed");
    }
  }
}
