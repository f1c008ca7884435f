package dev.ranksum.baseline;

import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** What {@code approve --add-samples} does to a testbed's timings. */
record MoreSamples(Execution execution, Draft onTestbed) {
  /** Old runs say little about today's machine, and make the file long. */
  private static final int MOST_RUNS = 10;

  void add(MetricResult result) {
    onTestbed.line(result.key()).ifPresent(old -> add(result, old));
  }

  private void add(MetricResult result, BaselineMetric old) {
    boolean passed = result.verdict() == Verdict.PASSED;
    // What other software measured is no sample of the machine's drift.
    boolean otherSoftware =
        old.ran().isKnown() && execution.ran().isKnown() && !execution.ran().equals(old.ran());
    if (old.runs().contains(result.samples()) || (otherSoftware && !passed)) {
      return;
    }
    List<Doubles> runs =
        Stream.concat(
                old.runs().stream().skip(Math.max(0, old.runs().size() + 1 - MOST_RUNS)),
                Stream.of(result.samples()))
            .toList();
    double value = Doubles.of(runs.stream().mapToDouble(Doubles::median)).median();
    onTestbed.extend(
        new BaselineMetric(
            old.key(),
            value,
            old.definition(),
            old.gated(),
            old.resolution(),
            passed ? execution.inputs() : old.inputs(),
            old.ranks(),
            runs),
        passed && old.gated() ? execution.ran() : old.ran(),
        "added "
            + Words.count(result.samples().size(), "sample")
            + " to "
            + result.key().name()
            + ", now "
            + Words.count(runs.size(), "run"));
  }
}
