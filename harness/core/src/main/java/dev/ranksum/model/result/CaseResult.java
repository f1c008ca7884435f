package dev.ranksum.model.result;

import dev.ranksum.model.Location;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.CaseId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A judged case.
 *
 * @param message the verdict's reason, in one line where it can be
 * @param findings what moved, in plain words, most important first
 * @param baselines the portable file and the testbed's; empty if the case never got as far as
 *     reading them
 * @param unrun whether it is skipped because {@code --fail-fast} stopped the run
 */
public record CaseResult(
    String id,
    Verdict verdict,
    int repetitions,
    String message,
    List<Finding> findings,
    List<MetricResult> metrics,
    Execution execution,
    List<BaselineFile> baselines,
    boolean unrun) {
  public CaseResult {

    findings = List.copyOf(findings);
    metrics = List.copyOf(metrics);
    baselines = List.copyOf(baselines);
  }

  /** A case that has no metrics, because it failed or was skipped. */
  public static CaseResult unmeasured(
      String id, Verdict verdict, String message, Execution execution) {
    return new CaseResult(
        id, verdict, 0, message, List.of(), List.of(), execution, List.of(), false);
  }

  public static CaseResult unrun(String id, String message, Execution execution) {
    return new CaseResult(
        id, Verdict.SKIPPED, 0, message, List.of(), List.of(), execution, List.of(), true);
  }

  /** The same, with its message as its one finding, at a line. */
  public CaseResult blaming(Location place) {
    List<Finding> one = List.of(new Finding(verdict, message, 1, Optional.of(place)));
    return new CaseResult(
        id, verdict, repetitions, message, one, metrics, execution, baselines, unrun);
  }

  /** Whether a launch failed, and the case still got its samples when that was tried again. */
  public boolean isFlaky() {
    return !execution.retried().isEmpty() && !metrics.isEmpty();
  }

  /** Whether it is red as its scenario says, and so counts as skipped. */
  public boolean isKnownFailure() {
    return execution.knownFailure() != null;
  }

  /** Whether it is skipped, and neither {@code --fail-fast} nor a known failure is the reason. */
  public boolean couldNotRun() {
    return verdict == Verdict.SKIPPED && !unrun && !isKnownFailure();
  }

  /** Its id, and then its former ones. */
  public List<String> ids() {
    return Stream.concat(Stream.of(id), formerIds().stream()).toList();
  }

  /** What the case was called under each former name of its scenario. */
  public List<String> formerIds() {
    String axes = id.substring(CaseId.scenarioOf(id).length());
    return execution.was().stream().map(name -> name + axes).toList();
  }

  /**
   * The results that are not what they were, gated or not. Without its reference, a field's digest
   * tells.
   */
  public List<MetricResult> changedAnswers() {
    return metrics.stream()
        .filter(
            metric ->
                (metric.verdict() == Verdict.CHANGED && metric.kind() == Kind.RESULT)
                    || (metric.verdict() == Verdict.MISSING && hasOtherCells(metric)))
        .toList();
  }

  private static boolean hasOtherCells(MetricResult metric) {
    return metric
        .field()
        .flatMap(now -> metric.baselineField().filter(before -> !before.hasValuesOf(now)))
        .isPresent();
  }

  /** The files of the fields that an approval could take, and of those that they differ from. */
  public Stream<StoredFile> notableFiles() {
    return metrics.stream()
        .filter(
            metric ->
                metric.verdict() != Verdict.PASSED || metric.standard().approveAs().isPresent())
        .flatMap(metric -> Stream.concat(metric.field().stream(), metric.baselineField().stream()))
        .map(Field::snapshot)
        .distinct()
        .flatMap(snapshot -> snapshot.files().stream());
  }

  /** Whether it is not red, and has a gate that was held to nothing or stayed undecided. */
  public boolean hasUnjudgedGate() {
    return !verdict.isRed()
        && (execution.unheld() || metrics.stream().anyMatch(MetricResult::hasStoppedJudging));
  }

  /** Whether a gated result has changed. The verdict does not tell: a lost metric outranks it. */
  public boolean answerChanged() {
    return changedAnswers().stream().anyMatch(MetricResult::gated);
  }

  /**
   * Whether the case ran to its end, and failed only because a gated metric is gone. A reference
   * that only has to be fetched is not gone, and to replace it would approve cells unseen.
   */
  public boolean onlyLostMetrics() {
    return verdict == Verdict.FAILED
        && !metrics.isEmpty()
        && metrics.stream()
            .filter(MetricResult::red)
            .filter(metric -> metric.verdict() == Verdict.MISSING)
            .flatMap(metric -> metric.reasons().stream())
            .noneMatch(Reason::isUnfetchedReference);
  }
}
