package dev.ranksum.baseline;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Values;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Tells whether a run's results still fit a baseline file. */
record Freshness(CaseResult result, String run) {
  /**
   * It is as the run saw it, or as an earlier approval of this very run left it, so that a run can
   * be approved piece by piece.
   */
  boolean holdsFor(BaselineStore.Entry entry) {
    return result.baselines().stream()
        .filter(seen -> seen.scope().equals(entry.file().scope()))
        .anyMatch(
            seen ->
                (seen.path().equals(entry.file().path())
                        && Objects.equals(seen.digest(), entry.file().digest()))
                    || entry
                        .content()
                        .filter(
                            content ->
                                wasTouched(content, seen, entry.file())
                                    && hasNothingForeign(content, seen))
                        .isPresent());
  }

  /** A deletion and a move leave no approval behind. */
  private boolean wasTouched(BaselineContent content, BaselineFile seen, BaselineFile now) {
    Set<MetricKey> keys =
        content.part().metrics().stream().map(BaselineMetric::key).collect(toSet());
    return content.approvals().anyMatch(approval -> approval.run().equals(run))
        || (!seen.path().equals(now.path()) && seen.digest() != null)
        || result.metrics().stream()
            .anyMatch(
                metric ->
                    metric.values() instanceof Values.Gone
                        && !keys.contains(metric.key())
                        // A portable file also names timings.
                        && (metric.definition().portable() == content.scope().isPortable()
                            || !content.places().isEmpty()));
  }

  private boolean hasNothingForeign(BaselineContent content, BaselineFile seen) {
    Map<MetricKey, MetricResult> results =
        result.metrics().stream()
            .collect(toMap(MetricResult::key, metric -> metric, (one, other) -> one));
    Approval latest = seen.approved();
    return content.part().metrics().stream()
        .filter(stored -> stored.value() != null)
        .allMatch(
            stored -> {
              MetricResult metric = results.get(stored.key());
              boolean older =
                  latest != null
                      && stored
                          .approval()
                          .filter(own -> Approval.BY_AGE.compare(own, latest) <= 0)
                          .isPresent();
              return metric != null
                  && (Objects.equals(stored.value(), metric.baseline())
                      // What was judged against another revision does not say what its stored value
                      // was.
                      || (metric.against().isPresent() && older)
                      || stored.runs().contains(metric.samples())
                      || (metric.current() != null
                          && Objects.equals(stored.value(), metric.toBaseline(null).value())));
            });
  }
}
