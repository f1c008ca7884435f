package dev.ranksum.explain;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Warnings about what a case's verdict does not show. */
public final class Cautions {
  private static final int MOST_NAMED = 5;

  /** An ungated time is mentioned once it has grown by this factor, and memory by the smaller. */
  private static final double GROSS_TIME = 2;

  private static final double GROSS_MEMORY = 1.5;

  /** A shell's start alone varies by more than a factor of two. */
  private static final double LEAST_SECONDS = 0.1;

  private Cautions() {}

  /** What is {@code waived} gets no warning for having grown. */
  public static List<String> of(List<MetricResult> metrics, Predicate<MetricResult> waived) {
    List<String> cautions = new ArrayList<>();
    List<MetricKey> ungated = keys(metrics, MetricResult::lostItsGate);
    naming("no longer gated: ", ungated, ". Name it in a tolerance to gate it again, or approve.")
        .ifPresent(cautions::add);
    List<String> byDigit =
        metrics.stream()
            .filter(metric -> metric.gated() && metric.has(Reason.LastDigit.class::isInstance))
            .map(metric -> metric.key() + " " + Movement.of(metric))
            .distinct()
            .toList();
    naming(
            "passed only because one step of the last printed digit counts as no change: ",
            byDigit,
            ". Print more digits, or set band: 0%.")
        .ifPresent(cautions::add);
    metrics.stream()
        .filter(metric -> metric.gated() && metric.verdict() == Verdict.NEW && metric.wasBusy())
        .findFirst()
        .ifPresent(
            metric ->
                cautions.add(
                    "its first timings were taken while "
                        + Notes.of(metric).orElseThrow()
                        + ". As a baseline they would hide a slowdown: run again when it is quiet."));
    cautions.addAll(ofAnswers(metrics));
    metrics.stream()
        .flatMap(metric -> DefectStory.inherited(metric).stream())
        .limit(MOST_NAMED)
        .forEach(cautions::add);
    metrics.stream()
        .filter(metric -> isGrossAndUngated(metric) && !waived.test(metric))
        .forEach(
            metric ->
                cautions.add(
                    metric.key()
                        + " "
                        + Movement.of(metric)
                        + ", which is not gated."
                        + (metric.gatedByScenario()
                            ? ""
                            : " To gate it: tolerances: [{region: "
                                + metric.key().region()
                                + ", measure: "
                                + metric.key().measure()
                                + ", gate: true}]")));
    return cautions;
  }

  /** A band of its own shows that a result is known to vary. */
  private static List<String> ofAnswers(List<MetricResult> metrics) {
    List<String> cautions = new ArrayList<>();
    List<String> varying =
        metrics.stream()
            .filter(
                metric ->
                    metric.gated()
                        && !metric.red()
                        && metric.has(
                            reason ->
                                reason instanceof Reason.Unrepeatable varies
                                    && (varies.beyondBand()
                                        || metric
                                            .band()
                                            .equals(new Band(Defaults.RESULT_BAND, 0)))))
            .map(Movement::subject)
            .toList();
    naming(
            "not the same in every repetition, which points to a race or an unordered sum: ",
            varying,
            ". If that is expected, give it a band.")
        .ifPresent(cautions::add);
    List<MetricKey> inPart =
        keys(
            metrics, metric -> metric.gated() && metric.has(Reason.RanksNotKept.class::isInstance));
    naming(
            "judged only in part, since the baseline does not have the value of each rank and thread: ",
            inPart,
            ". Approve this run to store them.")
        .ifPresent(cautions::add);
    List<String> doubtful =
        metrics.stream()
            .filter(metric -> metric.verdict() == Verdict.NEW)
            .flatMap(
                metric ->
                    metric
                        .field()
                        .flatMap(field -> FieldStory.doubt(field.summary()))
                        .map(doubt -> Movement.subject(metric) + " (" + doubt + ")")
                        .stream())
            .toList();
    naming("look before you approve ", doubtful, ".").ifPresent(cautions::add);
    metrics.stream()
        .flatMap(metric -> metric.reasonsOf(Reason.FieldDiffers.class))
        .map(Reason.FieldDiffers::difference)
        .filter(
            difference ->
                difference instanceof Difference.Unavailable
                    && metrics.stream().noneMatch(metric -> metric.verdict() == Verdict.MISSING))
        .findFirst()
        .ifPresent(
            lost ->
                cautions.add(
                    "its fields are held to the base alone, since " + FieldStory.of(lost) + "."));
    metrics.stream()
        .filter(
            metric ->
                metric
                    .reasonsOf(Reason.MeetsLimits.class)
                    .flatMap(met -> met.bounds().stream())
                    .anyMatch(bound -> seemsToLackItsUnit(bound, metric)))
        .findFirst()
        .ifPresent(
            metric ->
                cautions.add(
                    metric.key()
                        + " is "
                        + Movement.after(metric)
                        + ", and far within a limit that has no unit and so is read in "
                        + metric.definition().unit()
                        + ". Write the limit's unit."));
    return cautions;
  }

  private static boolean seemsToLackItsUnit(Limit.Bound bound, MetricResult metric) {
    double ratio = metric.samples().median() / bound.amount().value();
    return bound.amount().unit().isEmpty()
        && !metric.definition().unit().equals("count")
        && Unit.find(metric.definition().unit()).isPresent()
        && ratio > 0
        && Double.isFinite(ratio)
        && Math.max(ratio, 1 / ratio) > 100;
  }

  public static String of(Remark.Borrowed borrowed) {
    return "both sides share "
        + Words.some(borrowed.what(), MOST_NAMED)
        + ", which "
        + borrowed.revision()
        + " had to borrow from this side. A change there cannot show beside it.";
  }

  private static boolean isGrossAndUngated(MetricResult metric) {
    if (metric.gated() || metric.wasBusy() || !(metric.values() instanceof Values.Compared both)) {
      return false;
    }
    double before = both.before().value();
    double now = both.now().value();
    return metric.key().equals(MetricKey.TOTAL_TIME)
        ? now >= GROSS_TIME * before && now - before >= LEAST_SECONDS
        : metric.role() == Role.MEMORY && now > before && now >= GROSS_MEMORY * before;
  }

  private static List<MetricKey> keys(List<MetricResult> metrics, Predicate<MetricResult> wanted) {
    return metrics.stream().filter(wanted).map(MetricResult::key).toList();
  }

  /** A sentence around some of the names, if there are any. */
  private static Optional<String> naming(String start, List<?> names, String end) {
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(start + Words.some(names, MOST_NAMED) + end);
  }
}
