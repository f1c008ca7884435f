package dev.ranksum.explain;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Origin;
import dev.ranksum.model.code.SourceName;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names the lines behind a count of the heap, and tells what grows from what is merely held. */
record HeapStory(MetricResult metric, List<MetricResult> all) {
  private static final int MOST_NAMED = 3;

  /** A line with less than this share of the largest change is not named. */
  private static final double LEAST_SHARE = 0.05;

  private static final String NEVER_FREED = "never_freed";
  private static final String BLOCKS = "blocks_never_freed";

  /** These measures need no finding where one of some others has one. */
  private static final Map<String, List<String>> TOLD_BY =
      Map.of(
          BLOCKS,
          List.of(NEVER_FREED),
          "bytes_in_large_blocks",
          List.of("peak", NEVER_FREED, "allocations"));

  /**
   * A piece of a sentence, such as {@code ", growing with each step, from history.c:40 in keep"},
   * or nothing. The busiest rank has no lines of its own, and takes those of the sum.
   */
  static String of(MetricResult metric, List<MetricResult> all) {
    if (metric.role() != Role.HEAP || metric.verdict() == Verdict.INCONCLUSIVE) {
      return "";
    }
    return all.stream()
        .filter(sum -> sum.key().equals(metric.key().reducedBy(Reduce.SUM)))
        .findFirst()
        .map(sum -> new HeapStory(sum, all).tell(Sites.direction(metric)))
        .orElse("");
  }

  /** Whether the finding of another measure of the heap says the same. */
  static boolean isToldByTheBytes(MetricResult metric, List<MetricResult> all) {
    return metric.role() == Role.HEAP
        && all.stream()
            .anyMatch(
                bytes ->
                    bytes.role() == Role.HEAP
                        && TOLD_BY
                            .getOrDefault(metric.key().measure(), List.of())
                            .contains(bytes.key().measure())
                        && bytes.gated()
                        && bytes.verdict() == metric.verdict());
  }

  private String tell(int direction) {
    if (metric.breakdown().isEmpty() && requireNonNullElse(metric.current(), 0.0) > 0) {
      return "";
    }
    List<SiteChange> changes =
        SiteChange.between(metric.baselineBreakdown(), metric.breakdown()).stream()
            .filter(change -> direction * change.gain() > 0)
            .sorted(Comparator.comparingDouble(change -> -direction * change.gain()))
            .toList();
    if (changes.isEmpty()) {
      return "";
    }
    List<SiteChange> causes =
        changes.stream()
            .filter(change -> change.gain() / changes.get(0).gain() >= LEAST_SHARE)
            .toList();
    boolean isCompared =
        !metric.baselineBreakdown().isEmpty() || requireNonNullElse(metric.baseline(), 0.0) == 0;
    boolean hasNoLines =
        direction > 0
            && metric.breakdown().routines().stream().allMatch(one -> one.lines().isEmpty());
    return (direction > 0 ? growth(causes) : "")
        + (isCompared ? ", from " : ", most of it from ")
        + causes.stream()
            .limit(MOST_NAMED)
            .map(change -> cause(change, direction) + (causes.size() > 1 ? amount(change) : ""))
            .collect(joining(", "))
        + (causes.size() > MOST_NAMED
            ? " and " + Words.count(causes.size() - MOST_NAMED, "more place")
            : "")
        + (hasNoLines ? " (build with -g to see the line)" : "");
  }

  private String growth(List<SiteChange> causes) {
    double gain = causes.stream().mapToDouble(SiteChange::gain).sum();
    double growing =
        causes.stream()
            .mapToDouble(
                change ->
                    Math.min(change.gain(), originOf(change).map(Origin::growing).orElse(0.0)))
            .sum();
    if (growing > 0) {
      return 2 * growing > gain ? ", growing with each step" : ", in part growing with each step";
    }
    if (!metric.key().measure().endsWith(NEVER_FREED)) {
      return "";
    }
    // A short loop of steps before a long phase looks like the rows of an array that is set up.
    double blocks = blocksGained();
    RankSpread ranks = metric.ranks();
    return blocks > 2.0 * causes.size() * (ranks == null ? 1 : ranks.count())
        ? ", held until the end, in "
            + Numbers.quantity(blocks, "count")
            + " more blocks that one phase of the run has left"
        : ", held until the end and not growing";
  }

  private double blocksGained() {
    MetricKey key = new MetricKey(metric.key().region(), metric.key().labels(), BLOCKS, Reduce.SUM);
    return all.stream()
        .filter(one -> one.key().equals(key))
        .mapToDouble(
            one -> requireNonNullElse(one.current(), 0.0) - requireNonNullElse(one.baseline(), 0.0))
        .sum();
  }

  /** A caller is named only where it must be behind most of the change. */
  private String cause(SiteChange change, int direction) {
    SiteChange.Site site =
        (direction < 0 && change.isReplacement() ? change.before() : change.now())
            .or(change::before)
            .orElseThrow();
    Optional<CodeLine> line = site.line().filter(one -> !one.file().isEmpty());
    String caller =
        originOf(change)
            .filter(unused -> 2 * change.gain() > site.value())
            .map(Origin::caller)
            .orElse("");
    return line.map(one -> one.place() + " in ").orElse("")
        + SourceName.of(site.function(), line.map(CodeLine::file).orElse(""))
        + (caller.isEmpty() ? "" : " (called " + caller + ")");
  }

  private Optional<Origin> originOf(SiteChange change) {
    return change
        .now()
        .flatMap(
            site ->
                metric.breakdown().origins().stream()
                    .filter(
                        origin ->
                            origin.function().equals(site.function())
                                && site.line()
                                    .map(line -> line.mark().equals(origin.mark()))
                                    .orElse(true))
                    .max(Comparator.comparingDouble(Origin::growing)));
  }

  private String amount(SiteChange change) {
    return (change.gain() > 0 ? " (+" : " (-")
        + Numbers.quantity(Math.abs(change.gain()), metric.definition().unit())
        + ")";
  }
}
