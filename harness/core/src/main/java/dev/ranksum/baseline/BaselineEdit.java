package dev.ranksum.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.FieldStory;
import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Notes;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One case's two baseline files, as an approval changes them. */
final class BaselineEdit {
  /** Old runs say little about today's machine, and make the file long. */
  private static final int MOST_RUNS = 10;

  private final ApprovalRequest request;
  private final Execution execution;
  private final Draft portable;
  private final Draft onTestbed;

  /** The gated timings whose lines now hold samples of this run. */
  private final Set<MetricKey> retimed = new HashSet<>();

  /** One file's lines, and what has been done to them. */
  static final class Draft {
    final BaselineFile file;
    final Map<MetricKey, BaselineMetric> metrics = new HashMap<>();
    final Map<MetricKey, Allowance> accepted = new HashMap<>();
    final Set<String> wholeSources;
    final List<String> log = new ArrayList<>();
    Provenance ran;

    Draft(BaselineStore.Entry entry) {
      file = entry.file();
      ran = entry.part().ran();
      entry.part().metrics().forEach(metric -> metrics.put(metric.key(), metric.withoutApproval()));
      entry
          .part()
          .accepted()
          .forEach(allowance -> accepted.put(allowance.key(), allowance.withoutApproval()));
      wholeSources = new HashSet<>(entry.part().wholeSources());
    }

    Baseline.Part part() {
      return new Baseline.Part(
          List.copyOf(metrics.values()), wholeSources, List.copyOf(accepted.values()), ran);
    }

    void put(BaselineMetric metric, String what) {
      if (!metric.equals(metrics.put(metric.key(), metric))) {
        log.add(what);
      }
    }

    void remove(MetricKey key, String what) {
      if (metrics.remove(key) != null) {
        log.add(what);
      }
    }
  }

  BaselineEdit(ApprovalRequest request, Execution execution, Draft portable, Draft onTestbed) {
    this.execution = execution;
    this.request = request;
    this.portable = portable;
    this.onTestbed = onTestbed;
  }

  /**
   * Takes what is new, regressed, changed or improved. What passed is left, so that small slowdowns
   * cannot creep in.
   */
  void apply(List<MetricResult> results) {
    for (MetricResult result : results) {
      // What --gate left out was never shown as a regression, so it is only taken by name.
      boolean leftOut =
          result.gatedByScenario()
              && !result.gated()
              && result.verdict().isRed()
              && request.metrics().isEmpty();
      if (leftOut || !request.selects(result.key())) {
        continue;
      }
      boolean unmoved = result.verdict() == Verdict.PASSED || result.isUndecidedTiming();
      Optional<String> against = result.against();
      if (result.verdict() == Verdict.MISSING) {
        if (request.prune()) {
          prune(result);
        }
      } else if (against.isPresent() && result.kind() == Kind.TIMED) {
        allowSlowdown(result, against.get(), results);
      } else if (!unmoved
          || (against.isPresent() && result.role() != Role.FIELD)
          || result.standard().approveAs().isPresent()) {
        // A line that stays as it is would not show that this change was approved.
        if (!take(result) && against.isPresent() && result.verdict().isRed()) {
          allow(result, against.get());
        }
      } else if (request.addSamples()
          && result.kind() == Kind.TIMED
          && result.reasons().stream().noneMatch(Reason::isLoad)) {
        addRun(result);
      }
    }
    // An interleaved run could clear a slowdown that is left, were its cause recorded as approved.
    if (!retimed.isEmpty() && results.stream().noneMatch(this::isSlowdownLeft)) {
      onTestbed.ran = execution.ran();
    }
    noteWholeSources(results);
    shareReferences(results);
  }

  /** A variable that is the same in a file that is now stored needs no older file. */
  private void shareReferences(List<MetricResult> results) {
    for (Draft draft : List.of(portable, onTestbed)) {
      Set<Snapshot> taken =
          draft.metrics.values().stream()
              .flatMap(line -> line.field().stream())
              .filter(field -> !field.approved())
              .map(Field::snapshot)
              .collect(toSet());
      for (MetricResult result : taken.isEmpty() ? List.<MetricResult>of() : results) {
        BaselineMetric line = draft.metrics.get(result.key());
        if (line != null) {
          result
              .field()
              .filter(
                  now ->
                      taken.contains(now.snapshot())
                          && line.field().filter(now::hasValuesOf).isPresent())
              .ifPresent(now -> draft.metrics.put(line.key(), line.with(now)));
        }
      }
    }
  }

  private boolean isSlowdownLeft(MetricResult result) {
    return result.gatedByScenario()
        && result.kind() == Kind.TIMED
        && onTestbed.metrics.containsKey(result.key())
        && !retimed.contains(result.key())
        && (result.verdict().isRed() || (result.isUndecidedTiming() && result.isWorseBy(0.5)));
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
                            && !portable.metrics.containsKey(result.key())
                            && !onTestbed.metrics.containsKey(result.key()),
                    Collectors.mapping(result -> result.definition().source(), toSet())));
    for (Draft draft : List.of(portable, onTestbed)) {
      draft.metrics.values().stream()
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
    result.against().ifPresent(against -> allow(result, against));
    if (result.values() instanceof Values.Gone) {
      portable.remove(result.key(), "deleted " + name(result));
      onTestbed.remove(result.key(), "deleted " + name(result));
    } else if (result.against().isEmpty()
        || result.kind() != Kind.TIMED
        || onTestbed.metrics.containsKey(result.key())) {
      take(result);
    }
  }

  /**
   * A timing that was judged against another revision is approved against that one alone. What
   * slowed down along with a regression is covered too, or it would be the next to go red.
   */
  private void allowSlowdown(MetricResult result, String against, List<MetricResult> all) {
    if (result.gated()
        && (result.red() || result.isWorseBy(0.5))
        && all.stream().anyMatch(other -> other.red() && other.against().isPresent())) {
      allow(result, against);
      // Once the change is merged, both sides of the next one are this slow.
      if (onTestbed.metrics.containsKey(result.key())
          && result.reasons().stream().noneMatch(Reason::isLoad)) {
        take(result);
      }
    }
  }

  private void allow(MetricResult result, String against) {
    Double before = result.baseline();
    Double now = result.current();
    portable.accepted.values().removeIf(old -> !old.against().equals(against));
    Allowance allowance =
        new Allowance(
            result.key(),
            against,
            now == null || before == null ? null : before == 0 ? now : now / before);
    if (!allowance.equals(portable.accepted.put(result.key(), allowance))) {
      portable.log.add(
          "accepted "
              + name(result)
              + " "
              + Movement.of(result)
              + ", against "
              + Words.shortened(against, 15)
              + " only");
    }
  }

  /** Returns whether the value of its line has changed. */
  private boolean take(MetricResult result) {
    BaselineMetric stored =
        result.toBaseline(execution.inputs()).explainedBy(result.breakdown().leading());
    Definition definition = stored.definition();
    String what =
        (result.verdict().isRed()
                    || result.verdict() == Verdict.IMPROVED
                    || result.verdict() == Verdict.NEW
                ? result.verdict()
                : result.against().isPresent() ? "new" : "redefined")
            + " "
            + name(result)
            + " "
            + (result.baseline() != null
                ? Movement.of(result)
                : result
                    .field()
                    .map(field -> FieldStory.of(field.summary()))
                    .orElseGet(() -> Movement.after(result)))
            + Notes.after(result);
    Draft home = definition.portable() ? portable : onTestbed;
    BaselineMetric old = home.metrics.get(result.key());
    home.put(stored, what);
    if (stored.gated() && definition.kind() == Kind.TIMED) {
      retimed.add(stored.key());
    }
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
    return old == null || !old.hasValueOf(stored);
  }

  private void addRun(MetricResult result) {
    BaselineMetric old = onTestbed.metrics.get(result.key());
    // What other software measured is no sample of the machine's drift.
    boolean otherSoftware =
        onTestbed.ran.isKnown()
            && execution.ran().isKnown()
            && !execution.ran().changesSince(onTestbed.ran).isEmpty();
    if (old == null
        || old.runs().contains(result.samples())
        || (otherSoftware && result.verdict() != Verdict.PASSED)) {
      return;
    }
    List<Doubles> runs =
        Stream.concat(
                old.runs().stream().skip(Math.max(0, old.runs().size() + 1 - MOST_RUNS)),
                Stream.of(result.samples()))
            .toList();
    if (old.gated() && result.verdict() == Verdict.PASSED) {
      retimed.add(old.key());
    }
    double value = Doubles.of(runs.stream().mapToDouble(Doubles::median)).median();
    onTestbed.put(
        new BaselineMetric(
            old.key(),
            value,
            old.definition(),
            old.gated(),
            old.resolution(),
            result.verdict() == Verdict.PASSED ? execution.inputs() : old.inputs(),
            old.ranks(),
            runs),
        "added "
            + Words.count(result.samples().size(), "sample")
            + " to "
            + name(result)
            + ", now "
            + Words.count(runs.size(), "run"));
  }

  private static String name(MetricResult result) {
    return result.key() + (result.role() == Role.FIELD ? "" : " (" + result.key().reduce() + ")");
  }
}
