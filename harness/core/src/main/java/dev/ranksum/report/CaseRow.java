package dev.ranksum.report;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A case in the overview's table.
 *
 * @param first whether no row above has its verdict
 */
record CaseRow(CaseResult result, @Nullable Choice choice, boolean first) {
  private static final int LONGEST_MESSAGE = 240;
  private static final int LONGEST_KEYWORDS = 4_000;

  public String link() {
    return HtmlReport.link(result);
  }

  public int severity() {
    return result.answerChanged()
        ? 0
        : 1
            + (int)
                Stream.of(Verdict.values())
                    .filter(other -> Verdict.AS_TOLD.compare(other, result.verdict()) < 0)
                    .count();
  }

  public String message() {
    return Words.shortened(result.message(), LONGEST_MESSAGE);
  }

  /** What the filter searches beyond the row's text: the metrics that moved, and all findings. */
  public String keywords() {
    return Words.shortened(
        Stream.of(
                result.metrics().stream()
                    .filter(MetricResult::moved)
                    .map(metric -> metric.key().toString()),
                result.findings().stream().map(Finding::text),
                Stream.of(result.message()))
            .flatMap(texts -> texts)
            .flatMap(text -> Stream.of(text.split("\\s+")))
            .distinct()
            .collect(joining(" ")),
        LONGEST_KEYWORDS);
  }

  public long gated() {
    return result.metrics().stream().filter(MetricResult::judged).count();
  }

  public String time() {
    return Numbers.quantity(result.execution().seconds(), "s");
  }
}
