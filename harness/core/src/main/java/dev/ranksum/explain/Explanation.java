package dev.ranksum.explain;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A case's verdict in words.
 *
 * @param metrics causes before what only follows from them
 */
public record Explanation(
    Verdict verdict, String message, List<Finding> findings, List<MetricResult> metrics) {

  private static final int MOST_PICTURES = 4;

  public static Explanation of(Verdict verdict, List<MetricResult> judged, List<Remark> remarks) {
    Attribution attribution = new Attribution(judged);
    List<MetricResult> metrics =
        judged.stream()
            .sorted(
                Comparator.comparing((MetricResult result) -> !result.gated())
                    .thenComparing(MetricResult::verdict, Verdict.AS_TOLD)
                    .thenComparingInt(attribution::depth))
            .collect(
                Collectors.collectingAndThen(Collectors.toList(), Explanation::withFewPictures));
    List<Finding> findings = new ArrayList<>(Findings.of(metrics, attribution));
    String message =
        verdict == Verdict.NEW || verdict == Verdict.PASSED
            ? tally(metrics, remarks) + knownDefects(metrics) + forgoneGain(metrics)
            : worst(verdict, findings);
    List<String> context = remarks.stream().flatMap(Explanation::words).toList();
    if (verdict.isRed()) {
      findings.addAll(
          1, context.stream().map(text -> new Finding(findings.get(0).verdict(), text)).toList());
    }
    return new Explanation(
        verdict,
        Stream.concat(Stream.of(message), context.stream()).collect(joining("; ")),
        findings,
        metrics);
  }

  /** A case as it would read without some of its metrics, which are told elsewhere. */
  public static CaseResult without(CaseResult result, Set<MetricKey> told) {
    Attribution attribution = new Attribution(result.metrics());
    Predicate<MetricResult> left = metric -> !told.contains(metric.key());
    List<MetricResult> metrics = result.metrics().stream().filter(left).toList();
    List<Finding> findings = new ArrayList<>(Findings.of(result.metrics(), attribution, left));
    if (findings.isEmpty()) {
      return result;
    }
    // The remarks on the whole case follow its first finding.
    List<Finding> ofMetrics = Findings.of(result.metrics(), attribution);
    findings.addAll(
        1,
        result.findings().stream()
            .skip(1)
            .limit(Math.max(0, result.findings().size() - ofMetrics.size()))
            .toList());
    Verdict verdict =
        metrics.stream().anyMatch(metric -> metric.red() && metric.verdict() == Verdict.MISSING)
            ? result.verdict()
            : findings.get(0).verdict();
    return new Explanation(verdict, worst(verdict, findings), findings, metrics)
        .toResult(result.id(), result.repetitions(), result.execution(), result.baselines());
  }

  /** A model may have hundreds of variables that all differ. */
  private static List<MetricResult> withFewPictures(List<MetricResult> metrics) {
    List<MetricResult> kept = new ArrayList<>();
    int pictures = 0;
    for (MetricResult metric : metrics) {
      boolean drawn = metric.fieldDifference().flatMap(Reason.FieldDiffers::picture).isPresent();
      pictures += drawn ? 1 : 0;
      kept.add(
          drawn && pictures > MOST_PICTURES
              ? metric.because(
                  metric.reasons().stream()
                      .map(
                          reason ->
                              reason instanceof Reason.FieldDiffers field
                                  ? field.withoutPicture()
                                  : reason)
                      .toList())
              : metric);
    }
    return kept;
  }

  private static Stream<String> words(Remark remark) {
    if (remark instanceof Remark.RecipeDiffers recipe) {
      return Stream.of(
          "the recipes differ, from "
              + recipe.revision()
              + " to now: "
              + Differences.of(recipe.differences()));
    }
    if (remark instanceof Remark.Unheld unheld) {
      return Stream.of(
          "nothing holds "
              + Words.some(
                  unheld.metrics().stream().map(MetricKey::toString).distinct().toList(), 3)
              + ", since "
              + unheld.why());
    }
    return remark instanceof Remark.Borrowed borrowed
        ? Stream.of("not judged, since both sides share it: " + Words.some(borrowed.what(), 3))
        : Stream.empty();
  }

  private static String forgoneGain(List<MetricResult> metrics) {
    boolean hasAGain =
        metrics.stream().anyMatch(one -> one.gated() && one.verdict() == Verdict.IMPROVED);
    return metrics.stream()
        .filter(one -> hasAGain && one.isALongerPath())
        .map(one -> "; it has not improved, since its critical path rose: " + Movement.change(one))
        .collect(joining());
  }

  private static String knownDefects(List<MetricResult> metrics) {
    int known = metrics.stream().mapToInt(metric -> metric.breakdown().defects().size()).sum();
    return known == 0 ? "" : "; it has " + Words.count(known, "known defect");
  }

  private static String tally(List<MetricResult> metrics, List<Remark> remarks) {
    long gated = metrics.stream().filter(MetricResult::gated).count();
    long fresh =
        metrics.stream()
            .filter(metric -> metric.gated() && metric.verdict() == Verdict.NEW)
            .count();
    String unapproved =
        " with no baseline yet"
            + remarks.stream()
                .filter(Remark.OtherTestbeds.class::isInstance)
                .map(Remark.OtherTestbeds.class::cast)
                .findFirst()
                .map(
                    known ->
                        " on the testbed "
                            + known.own()
                            + " (there is one for "
                            + Words.some(known.others(), 3)
                            + ")")
                .orElse("");
    Map<Boolean, Long> limited =
        metrics.stream()
            .filter(metric -> metric.checked().limits() == Checked.Outcome.MET)
            .collect(Collectors.partitioningBy(MetricResult::gated, Collectors.counting()));
    long alone = limited.getOrDefault(false, 0L);
    long also = limited.getOrDefault(true, 0L);
    String expected = Words.count(alone, "metric") + " as expected";
    if (gated == 0) {
      return alone > 0 ? expected : "it ran, but none of its metrics is gated";
    }
    return (alone > 0 ? expected + "; " : "")
        + (fresh == gated
            ? Words.count(fresh, "metric") + unapproved
            : Words.count(gated - fresh, "metric")
                + " within tolerance"
                + (fresh == 0 ? "" : ", " + fresh + unapproved))
        + (also == 0 ? "" : (also == gated ? ", and" : ", " + also + " of them") + " as expected");
  }

  /**
   * A changed answer leads the findings also of a case that failed, whose message must tell both.
   */
  private static String worst(Verdict verdict, List<Finding> findings) {
    Finding first = findings.get(0);
    int others =
        Finding.total(
                findings.stream()
                    .filter(
                        finding ->
                            finding.verdict() == first.verdict() || finding.verdict().isRed()))
            - 1;
    Optional<Finding> failure =
        findings.stream()
            .filter(finding -> verdict == Verdict.FAILED && finding.verdict() == Verdict.MISSING)
            .findFirst()
            .filter(lost -> !lost.equals(first));
    others -= failure.isPresent() ? 1 : 0;
    return first.text()
        + failure.map(lost -> "; " + lost.text()).orElse("")
        + (others > 0 ? "; and " + others + " more" : "");
  }

  public CaseResult toResult(
      String id, int repetitions, Execution execution, List<BaselineFile> baselines) {
    return new CaseResult(
        id, verdict, repetitions, message, findings, metrics, execution, baselines, false);
  }
}
