package dev.ranksum.run.cases;

import dev.ranksum.derive.Derivations;
import dev.ranksum.derive.MeasuredCase;
import dev.ranksum.explain.Cautions;
import dev.ranksum.explain.Explanation;
import dev.ranksum.explain.Remark;
import dev.ranksum.explain.growth.GrowthStory;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Location;
import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.verdict.CaseEvidence;
import dev.ranksum.verdict.Verdicts;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A case that has been judged and explained.
 *
 * @param warnings sentences about the case, without its id
 * @param excused the results that differ from another case's, and are not red for it
 * @param peerless the results that had no other case to be compared with
 */
public record JudgedCase(
    CaseResult result,
    Optional<Problem> problem,
    List<String> warnings,
    List<MetricResult> excused,
    List<MetricResult> peerless) {
  public static JudgedCase of(CaseOutcome outcome, Group group) {
    JudgedCase judged = asItEnded(outcome, group);
    boolean ran =
        outcome.launched().isPresent()
            || (outcome.ending() instanceof CaseOutcome.Failed failed
                && failed.fault() == CaseOutcome.Fault.OF_PROGRAM);
    return outcome
        .wanted()
        .expected()
        .whyFailing(judged.result().execution().testbed())
        .filter(unused -> ran)
        .map(reason -> judged.asKnownFailure(outcome, reason))
        .orElse(judged);
  }

  /** It keeps no metrics, so that nothing wrong can be approved. */
  private JudgedCase asKnownFailure(CaseOutcome outcome, String reason) {
    if (outcome.launched().isPresent() && result.verdict().isRed() && !isOnlyWrong()) {
      String warning =
          "its \"known_failure\" ("
              + reason
              + ") excuses a launch that fails, a wrong result and a missed \"expect\", and nothing else. To accept only the rest, use approve --metric.";
      return new JudgedCase(
          result,
          problem,
          Stream.concat(warnings.stream(), Stream.of(warning)).toList(),
          excused,
          peerless);
    }
    CaseResult known =
        result.verdict().isRed()
            ? CaseResult.unmeasured(
                result.id(),
                Verdict.SKIPPED,
                "known failure (" + reason + "): " + result.message(),
                outcome.notes().execution(outcome.ending(), List.of(), reason))
            : CaseResult.unmeasured(
                result.id(),
                Verdict.FAILED,
                "it passes, and is listed as a known failure ("
                    + reason
                    + "). If it is mended, remove \"known_failure\".",
                result.execution());
    return new JudgedCase(known, Optional.empty(), List.of(), List.of(), List.of());
  }

  /** Whether all that is red is a wrong result or a missed limit. */
  private boolean isOnlyWrong() {
    List<MetricResult> red = result.metrics().stream().filter(MetricResult::red).toList();
    return !red.isEmpty() && red.stream().allMatch(JudgedCase::isWrong);
  }

  private static boolean isWrong(MetricResult metric) {
    return !metric.key().isDefect()
        && !metric.has(Reason.LimitUnfit.class::isInstance)
        && (metric.isPastApproval()
            || (metric.kind() == Kind.RESULT && metric.verdict() == Verdict.CHANGED));
  }

  private static JudgedCase asItEnded(CaseOutcome outcome, Group group) {
    if (outcome.ending() instanceof CaseOutcome.Unrun unrun) {
      return new JudgedCase(
          CaseResult.unrun(
              outcome.wanted().id().toString(),
              unrun.message(),
              outcome.notes().execution(unrun, List.of())),
          Optional.empty(),
          List.of(),
          List.of(),
          List.of());
    }
    if (outcome.ending() instanceof CaseOutcome.Skipped skipped) {
      return unmeasured(outcome, Verdict.SKIPPED, skipped.message(), false);
    }
    if (outcome.ending() instanceof CaseOutcome.Failed failed) {
      JudgedCase judged =
          unmeasured(
              outcome,
              Verdict.FAILED,
              failed.message(),
              failed.fault() == CaseOutcome.Fault.OF_INPUT);
      return failed.place().map(judged::blaming).orElse(judged);
    }
    try {
      return judged(outcome, outcome.launched().orElseThrow(), group);
    } catch (CaseFailure | UncheckedIOException unreadable) {
      return unmeasured(outcome, Verdict.FAILED, String.valueOf(unreadable.getMessage()), false);
    }
  }

  private JudgedCase blaming(Location place) {
    return new JudgedCase(result.blaming(place), problem, warnings, List.of(), List.of());
  }

  private static JudgedCase unmeasured(
      CaseOutcome outcome, Verdict verdict, String message, boolean badInput) {
    String id = outcome.wanted().id().toString();
    return new JudgedCase(
        CaseResult.unmeasured(
            id, verdict, message, outcome.notes().execution(outcome.ending(), List.of())),
        badInput ? Optional.of(Problem.ofCase(ExitCode.BAD_INPUT, id, message)) : Optional.empty(),
        outcome.notes().warnings(),
        List.of(),
        List.of());
  }

  private static JudgedCase judged(
      CaseOutcome outcome, CaseOutcome.Launched launched, Group group) {
    CaseId id = outcome.wanted().id();
    Derived derived = group.derivedFor(id);
    CaseEvidence ofDerived = group.evidenceOn(id, launched);
    List<Remark> remarks =
        outcome
            .notes()
            .remarksOn(
                Stream.of(launched.evidence(), ofDerived)
                    .flatMap(evidence -> evidence.first().verdicts().stream()));
    Verdicts verdicts =
        Verdicts.of(
            id,
            limitsOf(outcome.wanted(), launched, derived),
            launched.evidence(),
            ofDerived,
            derived);
    List<MetricResult> metrics = verdicts.metrics();
    Sampled sampled = launched.evidence().first().sampled();
    Set<String> warnings = new LinkedHashSet<>(derived.gaps());
    GrowthStory.ofLawless(derived.lawless()).ifPresent(warnings::add);
    outcome.notes().allowances().lapsed(metrics).ifPresent(warnings::add);
    warnings.addAll(outcome.notes().warnings());
    warnings.addAll(sampled.notes());
    // A warning that comes with every green run would teach people to read none.
    if (metrics.stream().anyMatch(JudgedCase::hasComeOrGone)) {
      warnings.addAll(sampled.leftOut());
    }
    warnings.addAll(Cautions.of(metrics, launched.criteria()::waives));
    Set<MetricKey> peerless = Set.copyOf(derived.peerless());
    return new JudgedCase(
        Explanation.of(Verdicts.ofCase(metrics), metrics, remarks)
            .toResult(
                id.toString(),
                launched.evidence().shown().own().repetitions(),
                outcome.notes().execution(launched, remarks),
                launched.baselines()),
        Optional.empty(),
        List.copyOf(warnings),
        verdicts.excused(),
        metrics.stream().filter(metric -> peerless.contains(metric.key())).toList());
  }

  /**
   * A limit on a derived metric asks nothing of a case that gets none, such as the efficiency of
   * that with the fewest ranks.
   */
  private static List<Limit> limitsOf(Case wanted, CaseOutcome.Launched launched, Derived derived) {
    Measured own = launched.evidence().first().sampled().own();
    List<Metric> absent =
        Derivations.previewOf(new MeasuredCase(wanted, own)).stream()
            .filter(standIn -> !derived.hasAttempted(standIn.source()))
            .toList();
    return wanted.limits().stream()
        .filter(limit -> !selects(limit, wanted, absent) || selects(limit, wanted, own.metrics()))
        .toList();
  }

  private static boolean selects(Limit limit, Case wanted, List<Metric> metrics) {
    return metrics.stream()
        .anyMatch(
            metric ->
                limit
                    .selector()
                    .matches(wanted.id().toString(), metric.key(), metric.measure().kind()));
  }

  private static boolean hasComeOrGone(MetricResult metric) {
    return metric.gated()
        && (metric.verdict() == Verdict.NEW || metric.verdict() == Verdict.MISSING);
  }
}
