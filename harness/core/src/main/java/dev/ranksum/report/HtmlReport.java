package dev.ranksum.report;

import dev.ranksum.chart.Charts;
import dev.ranksum.explain.review.Cause;
import dev.ranksum.history.History;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code index.html} and a page for each case: static files that need no network, and read without
 * a script or an inline style.
 */
final class HtmlReport {
  private static final String INDEX = "index.html";
  private static final String CASES = "cases";
  static final List<String> ASSETS = List.of("report.css", "chart.css", "report.js");

  private HtmlReport() {}

  static List<String> entries() {
    return Stream.of(List.of(CASES), ASSETS, List.of(INDEX)).flatMap(List::stream).toList();
  }

  static void writeAssets(Path folder) throws IOException {
    for (String asset : ASSETS) {
      Files.writeString(folder.resolve(asset), Resource.text(HtmlReport.class, asset));
    }
  }

  static String link(CaseResult result) {
    return CASES + "/" + FileName.of(result.id()) + ".html";
  }

  static void write(RunResult run, History history, Path folder) throws IOException {
    Files.createDirectories(folder.resolve(CASES));
    writeAssets(folder);
    Charts charts = new Charts(run.cases());
    for (CaseResult result : run.cases()) {
      Templates.html(
          "case.html.peb",
          new CasePage(run, result, charts, history),
          folder.resolve(link(result)));
    }
    Templates.html(
        "index.html.peb",
        new OverviewPage(new Summary(run), Cause.of(run), charts, history),
        folder.resolve(INDEX));
  }
}
