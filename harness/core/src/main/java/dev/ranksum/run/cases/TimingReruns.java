package dev.ranksum.run.cases;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.baseline.BaselineStore;
import dev.ranksum.compare.Comparison;
import dev.ranksum.experiment.BaseFailed;
import dev.ranksum.experiment.Experiment;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.run.base.Recipe;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.Checkouts;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.CaseEvidence;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Rerun;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Launches the approved code in turns with today's, for timings that a baseline leaves open. */
record TimingReruns(
    Experiment experiment, BuiltSide own, Bases bases, Criteria criteria, CaseNotes notes) {
  /**
   * Follows up a slowdown that a stored baseline suggests, by launching the approved revision in
   * turns with today's. Whatever both sides share slows both alike. So those launches can always
   * prove the slowdown, but disprove it only if the software is as it was approved.
   */
  CaseEvidence confirmSlowdowns(CaseEvidence evidence, BaselineStore.Loaded loaded)
      throws IOException {
    List<MetricResult> suspects =
        evidence.first().verdicts().stream().filter(Rerun.Purpose.CONFIRM::isOpen).toList();
    if (suspects.isEmpty()) {
      return evidence;
    }
    Provenance today = Recipe.provenance(own);
    Map<MetricKey, List<Provenance.Difference>> differences = new HashMap<>();
    loaded
        .baseline()
        .onTestbed()
        .metrics()
        .forEach(line -> differences.put(line.key(), sinceApproval(today, line)));
    boolean open =
        suspects.stream()
            .anyMatch(
                metric ->
                    !metric.red() || differences.getOrDefault(metric.key(), List.of()).isEmpty());
    if (open && mayLaunch()) {
      try {
        return confirm(evidence, loaded, differences);
      } catch (Checkouts.Unavailable | BaseFailed e) {
        notes.warn(
            "a slowdown could not be confirmed by an interleaved run, and is judged by the stored baseline alone: "
                + e.getMessage()
                + ".");
      }
    }
    return evidence.and(reasons(differences));
  }

  /** A line that does not say what ran still names its tools. */
  private List<Provenance.Difference> sinceApproval(Provenance today, BaselineMetric line) {
    return line.ran().isKnown()
        ? today.changesSince(line.ran())
        : line.approval()
            .map(approval -> Recipe.softwareChanges(approval, own.tools()))
            .orElse(List.of());
  }

  private static Map<MetricKey, Reason> reasons(
      Map<MetricKey, List<Provenance.Difference>> differences) {
    return differences.entrySet().stream()
        .filter(entry -> !entry.getValue().isEmpty())
        .collect(
            toMap(Map.Entry::getKey, entry -> new Reason.NotWhatWasApproved(entry.getValue())));
  }

  private CaseEvidence confirm(
      CaseEvidence evidence,
      BaselineStore.Loaded loaded,
      Map<MetricKey, List<Provenance.Difference>> sinceApproval)
      throws IOException {
    ApprovedCode.Timed code =
        new ApprovedCode(bases, own.wanted())
            .ofTimings(Rerun.Purpose.CONFIRM.openIn(evidence.first()), loaded);
    experiment.tell("confirming a slowdown against " + code.name());
    Experiment.BuiltBase base = experiment.buildBase(code.theirs(), code.name(), code.name());
    List<Provenance.Difference> betweenSides =
        Recipe.provenance(own).changesSince(Recipe.provenance(base.side()));
    Map<MetricKey, List<Provenance.Difference>> differences = new HashMap<>(sinceApproval);
    differences.replaceAll((key, known) -> known.isEmpty() ? betweenSides : known);
    Map<MetricKey, Reason> changed = reasons(differences);
    Approved timings =
        Approved.of(new Baseline(Baseline.Part.EMPTY, loaded.baseline().onTestbed()));
    return evidence
        .and(changed)
        .and(
            new Rerun(
                Rerun.Purpose.CONFIRM,
                code.name(),
                "",
                new Comparison(timings, criteria, true).between(experiment, own, base),
                code.timings(),
                code.timings().stream().filter(key -> !changed.containsKey(key)).collect(toSet())));
  }

  /**
   * For timings that have a baseline on other testbeds only, launches the code that was approved
   * last in turns with today's. A timing that is not shown to be slower stays new.
   */
  CaseEvidence compareWithOtherTestbeds(CaseEvidence evidence, List<String> testbeds)
      throws IOException {
    Set<MetricKey> open = Rerun.Purpose.OTHER_TESTBED.openIn(evidence.first());
    if (open.isEmpty() || !mayLaunch()) {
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
              + Words.clause(String.valueOf(e.getMessage()))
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

  private boolean mayLaunch() {
    return bases.confirms() && own.wanted().schedule().max() >= Defaults.FEWEST_SAMPLES;
  }
}
