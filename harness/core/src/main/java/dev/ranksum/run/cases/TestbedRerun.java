package dev.ranksum.run.cases;

import dev.ranksum.compare.Comparison;
import dev.ranksum.experiment.BaseFailed;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.CaseEvidence;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Rerun;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * For timings that have a baseline on other testbeds only, launches the code that was approved last
 * in turns with today's. A timing that is not shown to be slower stays new.
 */
record TestbedRerun(
    Experiment experiment, BuiltSide own, Bases bases, Criteria criteria, CaseNotes notes) {
  CaseEvidence addTo(CaseEvidence evidence, List<String> testbeds) throws IOException {
    Set<MetricKey> open = Rerun.Purpose.OTHER_TESTBED.openIn(evidence.first());
    if (open.isEmpty()
        || !bases.confirms()
        || own.wanted().schedule().max() < Defaults.FEWEST_SAMPLES) {
      return evidence;
    }
    try {
      String testbed = Collections.max(testbeds, Comparator.comparing(this::lastApprovalOn));
      ApprovedCode.Timed code =
          new ApprovedCode(bases, own.wanted())
              .ofTimings(open, bases.store().load(own.wanted(), testbed));
      if (bases.fingerprints().of(code.theirs()).equals(bases.fingerprints().of(own.wanted()))) {
        return evidence;
      }
      experiment.tell("timing it beside " + code.name() + ", which was approved on " + testbed);
      Evidence timed =
          new Comparison(Approved.NOTHING, criteria, true)
              .between(
                  experiment, own, experiment.buildBase(code.theirs(), code.name(), code.name()));
      return evidence.and(
          new Rerun(
              Rerun.Purpose.OTHER_TESTBED, code.name(), testbed, timed, code.timings(), Set.of()));
    } catch (Checkouts.Unavailable | BaseFailed | InputException e) {
      notes.warn(
          "its timings are not judged: they have no baseline on this testbed, and the approved code cannot be launched beside them: "
              + String.valueOf(e.getMessage()).replaceFirst("\\.$", "")
              + ".");
      return evidence;
    }
  }

  /** The ids of runs sort by time. */
  private String lastApprovalOn(String testbed) {
    return bases.store().read(own.wanted(), new Scope.Testbed(testbed)).metrics().stream()
        .flatMap(line -> line.approval().stream())
        .map(Approval::run)
        .max(Comparator.naturalOrder())
        .orElse("");
  }
}
