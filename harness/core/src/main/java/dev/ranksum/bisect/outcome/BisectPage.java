package dev.ranksum.bisect.outcome;

import dev.ranksum.experiment.side.CaseLog;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.report.Reports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** What a bisection's {@code index.html} shows. */
record BisectPage(Conclusion conclusion, Path folder) {
  /** A step, and the page of the comparison that confirmed it. */
  record Card(StepStory story, String link) {}

  /** A comparison, and its commit's log; empty if that printed nothing. */
  record Row(Visit visit, String log) {}

  public Verdict tone() {
    return conclusion.outcome().compareTo(BisectOutcome.UNDECIDED) < 0
        ? Verdict.REGRESSED
        : Verdict.INCONCLUSIVE;
  }

  public List<Card> cards() {
    List<StepStory> steps = conclusion.steps();
    return IntStream.range(0, steps.size())
        .mapToObj(
            i ->
                new Card(
                    steps.get(i),
                    BisectReport.stepFolder(i)
                        + "/"
                        + Reports.pageOf(steps.get(i).blame().evidence())))
        .toList();
  }

  public List<Row> rows() {
    return conclusion.visits().stream()
        .map(
            visit -> {
              String log = CaseLog.nameOf(visit.revision());
              return new Row(visit, Files.exists(folder.resolve(log)) ? log : "");
            })
        .toList();
  }

  public String good() {
    return StepStory.line(conclusion.findings().good());
  }

  public String bad() {
    return StepStory.line(conclusion.findings().bad());
  }
}
