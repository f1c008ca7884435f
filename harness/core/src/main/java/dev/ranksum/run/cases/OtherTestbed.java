package dev.ranksum.run.cases;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.Measurement;
import dev.ranksum.experiment.OtherSideFailed;
import dev.ranksum.experiment.Sampling;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Confirmation;
import dev.ranksum.verdict.Criteria;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Judges timings that have a baseline on other testbeds only, as after CI gets another kind of
 * runner. It launches the code that was approved last in turns with today's. A timing that is not
 * shown to be slower stays new.
 */
record OtherTestbed(
    Experiment experiment, BuiltSide own, Bases bases, Criteria criteria, CaseNotes notes) {
  Measurement followUp(Measurement stored, List<String> testbeds) throws IOException {
    Set<MetricKey> open =
        stored.metrics().stream()
            .filter(
                metric ->
                    metric.gated()
                        && metric.kind() == Kind.TIMED
                        && metric.verdict() == Verdict.NEW)
            .map(MetricResult::key)
            .collect(toSet());
    if (open.isEmpty()
        || !bases.confirms()
        || own.wanted().schedule().max() < Defaults.FEWEST_SAMPLES) {
      return stored;
    }
    try {
      String testbed = Collections.max(testbeds, Comparator.comparing(this::lastApprovalOn));
      ApprovedCode.Timed approved =
          new ApprovedCode(bases, own.wanted())
              .ofTimings(open, bases.store().load(own.wanted(), testbed));
      return bases
              .fingerprints()
              .of(approved.theirs())
              .equals(bases.fingerprints().of(own.wanted()))
          ? stored
          : beside(approved, testbed, stored, open);
    } catch (Checkouts.Unavailable | OtherSideFailed | InputException e) {
      notes.warn(
          "its timings are not judged: they have no baseline on this testbed, and the approved code cannot be launched beside them: "
              + String.valueOf(e.getMessage()).replaceFirst("\\.$", "")
              + ".");
      return stored;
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

  private Measurement beside(
      ApprovedCode.Timed approved, String testbed, Measurement stored, Set<MetricKey> open)
      throws IOException {
    String name = approved.name();
    experiment.tell("timing it beside " + name + ", which was approved on " + testbed);
    try (Sampling sampling =
        experiment.occupy(
            own, Optional.of(experiment.buildPartner(approved.theirs(), name, name)))) {
      return stored.judgedAs(
          Confirmation.settle(
              stored.metrics(),
              sampling.timeInTurns(Baseline.NONE, criteria).metrics().stream()
                  .filter(
                      metric ->
                          metric.verdict() == Verdict.REGRESSED
                              && open.contains(metric.key())
                              && approved.timings().contains(metric.key())),
              metric -> Optional.of(new Reason.ApprovedElsewhere(testbed, name))));
    }
  }
}
