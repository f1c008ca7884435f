package dev.ranksum.explain.review;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What some cases are shown to have in common, so that it is told once. A case with several
 * findings can be in several causes.
 *
 * @param lead the case that tells most, without the findings that other causes tell
 * @param metrics by each case's id, those that make up this cause; empty if no approval mends it
 * @param subject what moved; empty for cases that only have a message
 */
public record Cause(
    CaseResult lead, List<Cause.Echo> others, String subject, Map<String, Set<MetricKey>> metrics) {

  /** So many cases are each shown with their figures. */
  static final int FEW = 4;

  private static final int KEY_LENGTH = 8;
  private static final int MOST_NAMED = 3;

  /**
   * Another case with this cause.
   *
   * @param figures its own
   * @param change the relative one of its first metric, if that has one
   * @param also what is red in it besides, and only follows
   */
  public record Echo(CaseResult result, String figures, OptionalDouble change, List<String> also) {
    public String text() {
      return figures + (also.isEmpty() ? "" : "; also " + Words.some(also, MOST_NAMED));
    }
  }

  /** Changed answers first, and then the worst. Every case of the run is in at least one. */
  public static List<Cause> of(RunResult run) {
    return new Causes(run.worstFirst()).all();
  }

  public Stream<CaseResult> cases() {
    return Stream.concat(Stream.of(lead), others.stream().map(Echo::result));
  }

  public int size() {
    return 1 + others.size();
  }

  /** Whether the other cases are counted, and not listed. */
  public boolean hasMany() {
    return size() > FEW;
  }

  /** Such as "MPI_Allreduce calls in 6 cases"; for one case, its id. */
  public String title() {
    if (others.isEmpty()) {
      return lead.id();
    }
    return (subject.isEmpty() ? "the same way" : subject) + " in " + Words.count(size(), "case");
  }

  /** All the other cases in one sentence. */
  public String likewise() {
    DoubleSummaryStatistics changes =
        others.stream().flatMapToDouble(echo -> echo.change.stream()).summaryStatistics();
    String figures =
        changes.getCount() < others.size()
            ? ""
            : Stream.of(changes.getMin(), changes.getMax())
                .map(Numbers::change)
                .distinct()
                .collect(joining(" to ", " (", ")"));
    List<Echo> withMore = others.stream().filter(echo -> !echo.also.isEmpty()).toList();
    return "likewise in "
        + SameWords.moreCases(others.stream().map(echo -> echo.result.id()).toList(), figures)
        + (withMore.isEmpty()
            ? ""
            : "; in "
                + withMore.size()
                + " of them also "
                + Words.some(
                    withMore.stream().flatMap(echo -> echo.also.stream()).distinct().toList(),
                    MOST_NAMED));
  }

  /** Names these metrics in these cases. In a run that has others, it names nothing. */
  public String key() {
    return Digest.of(
            lead.verdict()
                + new TreeMap<>(metrics)
                    .entrySet().stream()
                        .map(
                            own ->
                                own.getKey()
                                    + own.getValue().stream()
                                        .map(MetricKey::name)
                                        .sorted()
                                        .toList())
                        .collect(joining("\n")))
        .substring(0, KEY_LENGTH);
  }

  /** The cases in which it is a metric that is gone. */
  public List<String> losses() {
    return cases()
        .filter(
            result ->
                result.metrics().stream()
                    .anyMatch(metric -> metric.verdict() == Verdict.MISSING && has(result, metric)))
        .map(CaseResult::id)
        .toList();
  }

  public boolean has(CaseResult result, MetricResult metric) {
    return metrics.getOrDefault(result.id(), Set.of()).contains(metric.key());
  }
}
