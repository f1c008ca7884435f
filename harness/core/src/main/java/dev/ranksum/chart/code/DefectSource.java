package dev.ranksum.chart.code;

import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Defect;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import java.util.List;
import java.util.stream.IntStream;

/** A defect with the source of its places. */
public record DefectSource(String title, String sentence, List<SourceLines.Listing> listings) {
  /** All that a case has today, the new ones first. */
  public static List<DefectSource> of(CaseResult result) {
    return result.metrics().stream()
        .flatMap(metric -> metric.breakdown().defects().stream().map(one -> of(metric, one)))
        .toList();
  }

  private static DefectSource of(MetricResult metric, Defect defect) {
    boolean isNew = metric.verdict() == Verdict.REGRESSED;
    return new DefectSource(
        (isNew ? "New: " : "Known: ") + metric.key().region(),
        defect.sentence(),
        defect.sites().stream()
            .filter(site -> !site.line().context().isEmpty())
            .map(site -> listing(site, isNew ? "gained" : "level"))
            .toList());
  }

  private static SourceLines.Listing listing(Defect.Site site, String style) {
    CodeLine line = site.line();
    return new SourceLines.Listing(
        site.title(),
        line.file(),
        IntStream.range(0, line.context().size())
            .mapToObj(
                i -> {
                  int number = line.firstOfContext() + i;
                  boolean marked = number == line.number();
                  return new SourceLines.Row(
                      number,
                      line.context().get(i),
                      marked ? style : "",
                      marked ? "here" : "",
                      "",
                      false);
                })
            .toList());
  }
}
