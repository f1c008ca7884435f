package dev.ranksum.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.FieldStory;
import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Notes;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One case's two baseline files, as an approval changes them. */
final class BaselineEdit {

  private final ApprovalRequest request;
  private final String caseId;
  private final Execution execution;
  private final boolean prunes;
  private final Draft portable;
  private final Draft onTestbed;

  private final Acceptance acceptance;

  BaselineEdit(ApprovalRequest request, CaseResult result, Draft portable, Draft onTestbed) {
    caseId = result.id();
    execution = result.execution();
    prunes = request.prunes(result.id());
    this.request = request;
    this.portable = portable;
    this.onTestbed = onTestbed;
    acceptance = new Acceptance(execution, portable);
  }

  /**
   * Takes what is new, regressed, changed or improved. What passed is left, so that small slowdowns
   * cannot creep in.
   */
  void apply(List<MetricResult> all) {
    // A test's ungated timings are single samples, and would double the files of a suite.
    boolean isTest = all.stream().anyMatch(result -> result.key().equals(MetricKey.TEST_PASSED));
    List<MetricResult> results =
        all.stream()
            .filter(result -> !result.isBesideOtherCases())
            .filter(
                result ->
                    !isTest
                        || result.kind() != Kind.TIMED
                        || result.gatedByScenario()
                        || result.verdict() != Verdict.NEW)
            .toList();
    for (MetricResult result : results) {
      // What --gate left out was never shown as a regression, so it is only taken by name.
      boolean leftOut =
          result.gatedByScenario()
              && !result.gated()
              && result.verdict().isRed()
              && request.metrics().isEmpty();
      if (leftOut || isBystander(result) || !request.selects(caseId, result.key())) {
        continue;
      }
      boolean unmoved = result.verdict() == Verdict.PASSED || result.isUndecidedTiming();
      Optional<String> against = result.against();
      if (result.verdict() == Verdict.MISSING) {
        if (prunes) {
          prune(result);
        }
      } else if (result.role() == Role.DEFECT && result.breakdown().defects().isEmpty()) {
        // A defect without an entry is held to zero.
        portable.remove(result.key(), "mended " + name(result));
      } else if (against.isPresent() && result.kind() == Kind.TIMED) {
        allowSlowdown(result, against.get(), results);
      } else if (!unmoved
          || (against.isPresent() && result.role() != Role.FIELD)
          || result.standard().approveAs().isPresent()) {
        // A line that stays as it is would not show that this change was approved.
        if (!take(result) && against.isPresent() && result.verdict().isRed()) {
          acceptance.allow(result, against.get());
        }
      } else if (request.addSamples() && result.kind() == Kind.TIMED && !result.wasBusy()) {
        new MoreSamples(execution, onTestbed).add(result);
      }
    }
    noteWholeSources(results);
    acceptance.keepPlaces(results, onTestbed);
  }

  /**
   * An ungated timing moves by chance in most runs. Were it taken with whatever else is approved,
   * no two approvals of a case would merge.
   */
  private boolean isBystander(MetricResult result) {
    return result.kind() == Kind.TIMED
        && !result.gatedByScenario()
        && result.moved()
        && result.verdict() != Verdict.MISSING
        && result.standard().approveAs().isEmpty()
        && onTestbed.has(result.key())
        && request.metrics().isEmpty()
        && !request.addSamples();
  }

  private void noteWholeSources(List<MetricResult> results) {
    Map<Boolean, Set<String>> sources =
        results.stream()
            .collect(
                Collectors.partitioningBy(
                    result ->
                        (result.verdict() == Verdict.NEW
                                || (result.against().isPresent()
                                    && result.definition().kind() != Kind.TIMED))
                            && !portable.has(result.key())
                            && !onTestbed.has(result.key()),
                    Collectors.mapping(result -> result.definition().source(), toSet())));

    for (Draft draft : List.of(portable, onTestbed)) {
      draft
          .lines()
          .map(metric -> metric.definition().source())
          .filter(
              source ->
                  requireNonNull(sources.get(false)).contains(source)
                      && !requireNonNull(sources.get(true)).contains(source))
          .forEach(draft.wholeSources::add);
    }
  }

  /**
   * Deletes only what is gone. A metric that fewer ranks give is still there, and keeps its gate.
   */
  private void prune(MetricResult result) {
    if (result.values() instanceof Values.Gone) {
      portable.remove(result.key(), "deleted " + name(result));
      onTestbed.remove(result.key(), "deleted " + name(result));
      portable.dropPlace(result.key(), "deleted the name " + result.key());
    } else if (result.against().isEmpty()
        || result.kind() != Kind.TIMED
        || onTestbed.has(result.key())) {
      take(result);
    }
    result.against().ifPresent(against -> acceptance.allow(result, against));
  }

  /**
   * A timing that was judged against another revision is approved as a factor over that one. What
   * slowed down along with a regression is covered too, or it would be the next to go red.
   */
  private void allowSlowdown(MetricResult result, String against, List<MetricResult> all) {
    if (result.gated()
        && (result.red() || result.isWorseBy(0.5))
        && all.stream().anyMatch(other -> other.red() && other.against().isPresent())) {
      // Once the change is merged, both sides of the next one are this slow.
      if (onTestbed.has(result.key()) && !result.wasBusy()) {
        take(result);
      }
      acceptance.allow(result, against);
    }
  }

  /** Returns whether the value of its line has changed. */
  private boolean take(MetricResult result) {
    BaselineMetric stored =
        result.toBaseline(execution.inputs()).explainedBy(result.breakdown().leading());
    Definition definition = stored.definition();
    Draft home = definition.portable() ? portable : onTestbed;
    boolean same = home.line(result.key()).filter(stored::hasValueOf).isPresent();
    home.put(stored, wordsFor(result));

    if (definition.varies()) {
      // Without this line, other testbeds would take the count for a new call.
      portable.put(
          new BaselineMetric(
              stored.key(), null, definition, stored.gated(), 0, null, null, List.of()),
          name(result) + " varies, so each testbed has its own values");
    } else {
      (definition.portable() ? onTestbed : portable)
          .remove(
              stored.key(),
              "moved "
                  + name(result)
                  + " to the "
                  + (definition.portable() ? "portable" : "testbed's")
                  + " file");
    }
    return !same;
  }

  private static String wordsFor(MetricResult result) {
    if (lostItsReference(result)) {
      return "replaced the lost reference of " + name(result);
    }
    if (result.verdict() == Verdict.PASSED
        && result.gatedByScenario()
        && result.standard().approveAs().equals(Optional.of(result.definition()))) {
      return "completed " + name(result) + ", whose values the baseline did not all have";
    }
    if (result.role() == Role.DEFECT && result.verdict() != Verdict.IMPROVED) {
      return "accepted the defect " + name(result);
    }
    String taken =
        (result.verdict().isRed()
                    || result.verdict() == Verdict.IMPROVED
                    || result.verdict() == Verdict.NEW
                ? result.verdict()
                : result.against().isPresent() ? "new" : "redefined")
            + " "
            + name(result);
    // The list of changed answers tells how its cells differ.
    if (result.role() == Role.FIELD && result.verdict() == Verdict.CHANGED) {
      return taken;
    }
    return taken
        + " "
        + (result.baseline() != null
            ? Movement.of(result)
            : result
                .field()
                .map(field -> FieldStory.of(field.summary()))
                .orElseGet(() -> Movement.after(result)))
        + (result.gatedByScenario() ? Notes.after(result) : "");
  }

  /** A field that the run wrote, but could not hold to the approved file. */
  static boolean lostItsReference(MetricResult result) {
    return result.verdict() == Verdict.MISSING && result.field().isPresent();
  }

  static String name(MetricResult result) {
    return switch (result.role()) {
      case FIELD -> result.key().toString();
      case DEFECT -> Movement.subject(result);
      default -> result.key().name();
    };
  }
}
