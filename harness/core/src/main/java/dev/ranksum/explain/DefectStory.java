package dev.ranksum.explain;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.Defect;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.code.SourceName;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The words for a metric that counts a defect. */
public final class DefectStory {
  private static final int MOST_NAMED = 3;

  private DefectStory() {}

  /** Such as "invalid read at halo.c:11". One that is gone has only its function left. */
  static String subject(MetricResult metric) {
    return defectsOf(metric).stream()
        .flatMap(defect -> defect.sites().stream())
        .findFirst()
        .map(site -> metric.key().region() + " at " + site.place())
        .orElseGet(() -> subject(metric.key(), metric.baselineBreakdown()));
  }

  /** As a baseline knows it, such as "invalid read in exchange". */
  public static String subject(MetricKey key, Breakdown stored) {
    List<String> functions =
        stored.routines().stream().map(routine -> SourceName.of(routine.name(), "")).toList();
    return key.region() + (functions.isEmpty() ? "" : " in " + Words.some(functions, MOST_NAMED));
  }

  /** A sentence for each place that has it today. */
  public static List<String> sentences(MetricResult metric) {
    return defectsOf(metric).stream().map(defect -> sentence(metric, defect)).toList();
  }

  /** For a metric that has moved. */
  static List<Finding> findings(MetricResult metric) {
    List<Defect> defects = defectsOf(metric);
    if (metric.verdict() != Verdict.IMPROVED && !defects.isEmpty()) {
      return defects.stream()
          .map(
              defect ->
                  new Finding(
                      metric.verdict(),
                      sentence(metric, defect) + remarks(metric, defect),
                      1,
                      defect.sites().stream()
                          .flatMap(site -> site.line().inProject().stream())
                          .findFirst()))
          .toList();
    }
    String before = subject(metric.key(), metric.baselineBreakdown());
    return List.of(
        new Finding(
            metric.verdict(),
            metric.verdict() != Verdict.IMPROVED
                ? before + " may still be there, since nothing checked for it"
                : defects.isEmpty()
                    ? before + " is mended"
                    : before + " is mended in part: its call paths went " + Movement.of(metric)));
  }

  /** A warning about what passed only because the base has it too. */
  static Optional<String> inherited(MetricResult metric) {
    return sentences(metric).stream()
        .findFirst()
        .filter(unused -> metric.verdict() == Verdict.PASSED && metric.against().isPresent())
        .map(text -> "the base has this defect too, and no baseline approves it: " + text + ".");
  }

  /** Of several places with one text, those in a function that had none are likely the new ones. */
  private static List<Defect> defectsOf(MetricResult metric) {
    List<String> known = metric.baselineBreakdown().routines().stream().map(Routine::name).toList();
    return metric.breakdown().defects().stream()
        .sorted(
            Comparator.comparing(
                defect ->
                    defect.sites().stream()
                        .limit(1)
                        .anyMatch(site -> known.contains(site.function()))))
        .toList();
  }

  private static String sentence(MetricResult metric, Defect defect) {
    return metric.key().region() + ": " + defect.sentence();
  }

  private static String remarks(MetricResult metric, Defect defect) {
    long before = Math.round(requireNonNullElse(metric.baseline(), 0.0));
    int now = metric.breakdown().defects().size();
    return (before == 0 || before >= now
            ? ""
            : "; " + now + " call paths have this defect, and before it was " + before)
        + (defect.sites().stream().limit(1).allMatch(Defect.Site::hasLine)
            ? ""
            : "; for its line, build with -g")
        + Notes.after(metric);
  }
}
