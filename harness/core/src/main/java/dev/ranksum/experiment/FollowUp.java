package dev.ranksum.experiment;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The launches that only a verdict calls for: a second count of work that moved, and a search for
 * the calls behind a count.
 */
record FollowUp(Taken own, Optional<Taken> other, List<String> notes) {
  FollowUp(Taken own, Optional<Taken> other) {
    this(own, other, new ArrayList<>());
  }

  /** Returns whether it has learnt anything, so that the metrics must be judged again. */
  boolean after(List<MetricResult> metrics) throws IOException {
    boolean recount =
        metrics.stream()
            .anyMatch(
                metric ->
                    metric.gated()
                        && metric.role().isWork()
                        && metric.moved()
                        && metric.current() != null);
    if (recount) {
      own.count();
    }
    List<String> locatable =
        Instruments.of(own.side().wanted()).stream()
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
    boolean located = !counts.isEmpty() && locate(own);
    if (located
        && other.isPresent()
        && counts.stream().anyMatch(metric -> metric.against().isPresent())) {
      locate(other.get());
    }
    return recount || located;
  }

  /** An explanation is not worth a verdict. */
  private boolean locate(Taken side) throws IOException {
    try {
      return side.locate();
    } catch (CaseFailure e) {
      notes.add("its findings cannot name the calls, since " + e.getMessage());
      return false;
    }
  }
}
