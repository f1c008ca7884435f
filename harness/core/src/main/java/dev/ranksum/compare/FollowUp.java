package dev.ranksum.compare;

import dev.ranksum.experiment.Repetitions;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import java.io.IOException;
import java.util.List;

/**
 * The launches that only a verdict calls for: a second count of work that moved, and a search for
 * the calls behind a count.
 */
final class FollowUp {
  private FollowUp() {}

  /** Returns whether they have added anything, so that the metrics must be judged again. */
  static boolean launch(Repetitions launches, List<MetricResult> metrics) throws IOException {
    boolean recount =
        metrics.stream()
            .anyMatch(
                metric ->
                    metric.gated()
                        && metric.role().isWork()
                        && metric.moved()
                        && metric.current() != null);
    if (recount) {
      launches.countAgain();
    }
    List<String> locatable =
        Instruments.of(launches.wanted()).stream()
            .filter(instrument -> instrument.use() == Instrument.Use.TO_EXPLAIN)
            .map(Instrument::format)
            .toList();
    List<MetricResult> counts =
        metrics.stream()
            .filter(
                metric ->
                    metric.gated()
                        && metric.kind() == Kind.EXACT
                        && (metric.role() == Role.CALLS || metric.role() == Role.BYTES))
            .filter(metric -> locatable.contains(metric.definition().source()))
            .filter(
                metric ->
                    metric.verdict() == Verdict.NEW
                        || metric.verdict() == Verdict.REGRESSED
                        || metric.verdict() == Verdict.IMPROVED)
            .toList();
    boolean located =
        !counts.isEmpty()
            && launches.locate(counts.stream().anyMatch(metric -> metric.against().isPresent()));
    return recount || located;
  }
}
