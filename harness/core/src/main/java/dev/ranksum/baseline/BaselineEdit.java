package dev.ranksum.baseline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Notes;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One case's two baseline files, as an approval changes them. */
final class BaselineEdit {
  /** Old runs say little about today's machine, and make the file long. */
  private static final int MOST_RUNS = 10;

  private final ApprovalRequest request;
  private final @Nullable String inputs;
  private final Draft portable;
  private final Draft onTestbed;

  /** One file's lines, and what has been done to them. */
  static final class Draft {
    final BaselineFile file;
    final Map<MetricKey, BaselineMetric> metrics = new HashMap<>();
    final Map<MetricKey, Allowance> accepted = new HashMap<>();
    final Set<String> wholeSources;
    final List<String> log = new ArrayList<>();

    Draft(BaselineStore.Entry entry) {
      file = entry.file();
      entry.part().metrics().forEach(metric -> metrics.put(metric.key(), metric));
      entry.part().accepted().forEach(allowance -> accepted.put(allowance.key(), allowance));
      wholeSources = new HashSet<>(entry.part().wholeSources());
    }

    Baseline.Part part() {
      return new Baseline.Part(
          List.copyOf(metrics.values()), wholeSources, List.copyOf(accepted.values()));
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

  BaselineEdit(ApprovalRequest request, @Nullable String inputs, Draft portable, Draft onTestbed) {
    this.inputs = inputs;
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
      String against = result.against().orElse(null);
      if (against != null
          && (result.definition().kind() == Kind.TIMED || result.verdict() == Verdict.MISSING)) {
        allow(result, against, results);
      } else if (result.verdict() == Verdict.MISSING) {
        if (request.prune()) {
          portable.remove(result.key(), "deleted " + name(result));
          onTestbed.remove(result.key(), "deleted " + name(result));
        }
      } else if (!unmoved || against != null || result.standard().approveAs().isPresent()) {
        take(result);
      } else if (request.addSamples()
          && result.definition().kind() == Kind.TIMED
          && result.reasons().stream().noneMatch(Reason::isLoad)) {
        addRun(result);
      }
    }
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
   * A timing that was judged against another revision is approved against that one alone. What
   * slowed down along with a regression is covered too, or it would be the next to go red.
   */
  private void allow(MetricResult result, String against, List<MetricResult> all) {
    Double before = result.baseline();
    Double now = result.current();
    boolean gone = result.verdict() == Verdict.MISSING && request.prune();
    if (!gone
        && !(result.gated()
            && result.isWorseBy(0.5)
            && all.stream().anyMatch(other -> other.red() && other.against().isPresent()))) {
      return;
    }
    portable.accepted.values().removeIf(old -> !old.against().equals(against));
    Allowance allowance =
        new Allowance(
            result.key(),
            against,
            gone || now == null || before == null ? null : before == 0 ? now : now / before);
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

  private void take(MetricResult result) {
    BaselineMetric stored = result.toBaseline(inputs);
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
            + (result.baseline() == null ? Movement.after(result) : Movement.of(result))
            + Notes.after(result);
    (definition.portable() ? portable : onTestbed).put(stored, what);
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
  }

  private void addRun(MetricResult result) {
    BaselineMetric old = onTestbed.metrics.get(result.key());
    if (old == null || old.runs().contains(result.samples())) {
      return;
    }
    List<Doubles> runs =
        Stream.concat(
                old.runs().stream().skip(Math.max(0, old.runs().size() + 1 - MOST_RUNS)),
                Stream.of(result.samples()))
            .toList();
    double value = Doubles.of(runs.stream().mapToDouble(Doubles::median)).median();
    onTestbed.put(
        new BaselineMetric(
            old.key(),
            value,
            old.definition(),
            old.gated(),
            old.resolution(),
            result.verdict() == Verdict.PASSED ? inputs : old.inputs(),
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
    return result.key() + " (" + result.key().reduce() + ")";
  }
}
