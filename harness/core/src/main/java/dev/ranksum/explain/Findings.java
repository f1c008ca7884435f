package dev.ranksum.explain;

import static java.util.Objects.requireNonNull;

import dev.ranksum.explain.growth.GrowthStory;
import dev.ranksum.explain.io.FileStory;
import dev.ranksum.explain.path.PathStory;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Says in words what moved. */
final class Findings {
  private static final int MOST = 20;
  private static final String SIZE = "size";

  private final List<MetricResult> results;
  private final Attribution attribution;
  private final Set<MetricKey> told = new HashSet<>();

  private Findings(List<MetricResult> results, Attribution attribution) {
    this.results = results;
    this.attribution = attribution;
  }

  static List<Finding> of(List<MetricResult> results, Attribution attribution) {
    return of(results, attribution, result -> true);
  }

  /** Those of some metrics. The others still help to explain them. */
  static List<Finding> of(
      List<MetricResult> results, Attribution attribution, Predicate<MetricResult> wanted) {
    return new Findings(results, attribution).all(wanted);
  }

  private List<Finding> all(Predicate<MetricResult> wanted) {
    List<Finding> findings = new ArrayList<>();
    List<Verdict> untold = new ArrayList<>();
    for (MetricResult result : results) {
      boolean moved =
          wanted.test(result)
              && result.gated()
              && result.verdict() != Verdict.PASSED
              && result.verdict() != Verdict.NEW
              && !attribution.repeatsItsRegion(result)
              && !HeapStory.isToldByTheBytes(result, results)
              && PathStory.of(result, results).filter(PathStory::isToldByTheWork).isEmpty()
              && !PartStory.isToldByItsWhole(result, results);
      // A count's sum and its largest share are one finding.
      if (!moved || !told.add(subjectOf(result))) {
        continue;
      }
      if (findings.size() >= MOST) {
        untold.add(result.verdict());
        continue;
      }
      if (result.role() == Role.DEFECT) {
        findings.addAll(DefectStory.findings(result));
        continue;
      }
      List<MetricResult> sizes = neighbours(result);
      sizes.forEach(size -> told.add(subjectOf(size)));
      findings.add(
          new Finding(
              result.verdict(),
              sizes.size() > 1 ? range(sizes) : sentence(result),
              1,
              Blame.of(result, results)));
    }
    if (!untold.isEmpty()) {
      findings.add(
          new Finding(
              untold.get(0),
              "and " + Words.count(untold.size(), "more metric") + ", in the case's table",
              untold.size(),
              Optional.empty()));
    }
    return findings;
  }

  /**
   * All that went to the peers of one region is one subject, and so is all its counted work, and a
   * file that is lost.
   */
  private static MetricKey subjectOf(MetricResult result) {
    MetricKey key = result.key();
    Difference ofField = result.fieldDifference().map(Reason.FieldDiffers::difference).orElse(null);
    if (ofField instanceof Difference.Unavailable || ofField instanceof Difference.OtherFiles) {
      return new MetricKey("", Labels.NONE, ofField.toString(), Reduce.SUM);
    }
    if (result.counting().byFunction()) {
      return new MetricKey(
          key.region(),
          key.labels(),
          result.definition().source() + " that is " + result.verdict(),
          Reduce.SUM);
    }
    return key.labels().values().containsKey(Labels.PEER)
        ? new MetricKey(
            key.region(), key.labels().with(Labels.PEER, result.verdict()), "", Reduce.SUM)
        : key.reducedBy(Reduce.SUM);
  }

  /** The unbroken run of message sizes around this one that have its verdict. */
  private List<MetricResult> neighbours(MetricResult result) {
    if (!result.key().labels().values().containsKey(SIZE) || result.change() == null) {
      return List.of(result);
    }
    List<MetricResult> curve =
        results.stream()
            .filter(
                other ->
                    other.key().labels().values().containsKey(SIZE)
                        && curveOf(other).equals(curveOf(result)))
            .sorted(Comparator.comparing(MetricResult::key))
            .toList();
    Predicate<MetricResult> alike =
        other -> other.gated() && other.verdict() == result.verdict() && other.change() != null;
    int first = curve.indexOf(result);
    int last = first;
    while (first > 0 && alike.test(curve.get(first - 1))) {
      first--;
    }
    while (last < curve.size() - 1 && alike.test(curve.get(last + 1))) {
      last++;
    }
    return curve.subList(first, last + 1);
  }

  private static MetricKey curveOf(MetricResult result) {
    MetricKey key = result.key();
    return new MetricKey(key.region(), key.labels().without(SIZE), key.measure(), key.reduce());
  }

  private static String range(List<MetricResult> sizes) {
    Function<MetricResult, String> size =
        result -> requireNonNull(result.key().labels().values().get(SIZE));
    MetricResult most =
        sizes.stream()
            .max(Comparator.comparingDouble(result -> Math.abs(requireNonNull(result.change()))))
            .orElseThrow();
    return curveOf(most)
        + " at "
        + sizes.size()
        + " sizes from "
        + size.apply(sizes.get(0))
        + " to "
        + size.apply(sizes.get(sizes.size() - 1))
        + ", most at "
        + size.apply(most)
        + ": "
        + Movement.of(most)
        + Notes.after(most);
  }

  private String sentence(MetricResult result) {
    Double before = result.baseline();
    Double now = result.current();
    if (result.isPastApproval()
        || (result.role() == Role.FIELD && now != null)
        || result.has(
            reason ->
                reason instanceof Reason.MissesLimit || reason instanceof Reason.MovedOnRank)) {
      return Movement.subject(result) + ": " + Notes.of(result).orElse("");
    }
    Optional<String> growth = GrowthStory.of(result, results).map(GrowthStory::sentence);
    if (growth.isPresent()) {
      return growth.get() + Notes.after(result);
    }
    if (now == null && result.baselineBreakdown().growth() != null) {
      return GrowthStory.ofLost(result);
    }
    if (now == null) {
      return Movement.subject(result)
          + (result.against().isEmpty() ? " is in the baseline" : " is on the other side")
          + ", but was not measured";
    }
    if (before == null
        || result.verdict() == Verdict.MISSING
        || (before.equals(now) && !result.reasons().isEmpty())) {
      return result.key() + ": " + Notes.of(result).orElse("");
    }
    if (result.role() == Role.CRITICAL_PATH && result.change() != null) {
      return "critical path "
          + Movement.change(result)
          + PathStory.of(result, results).map(PathStory::words).orElse("")
          + Notes.after(result);
    }
    if (result.counting().byFunction() && result.change() != null) {
      return new WorkStory(results).of(result);
    }
    boolean largestShare =
        result.key().reduce() == Reduce.MAX
            && result.definition().kind() == Kind.EXACT
            && !result.definition().isInSeconds();
    FileStory files = new FileStory(result, results);
    return result.key()
        + (largestShare ? " on the busiest rank " : " ")
        + Movement.of(result)
        + HeapStory.of(result, results)
        + (result.verdict() == Verdict.INCONCLUSIVE ? "" : RankChange.describe(result))
        + PartStory.of(result, results)
        + files.files()
        + CallStory.of(result)
        + files.pattern()
        + (result.verdict() == Verdict.REGRESSED ? attribution.explain(result) : "")
        + Notes.after(result);
  }
}
