package dev.ranksum.report;

import dev.ranksum.model.CaseResult;
import dev.ranksum.model.RunResult;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code index.html} and a page for each case: static files that need no network, no script and no
 * inline style.
 */
final class HtmlReport implements Report {
  private static final String INDEX = "index.html";
  private static final String CASES = "cases";
  private static final String STYLE = "report.css";

  @Override
  public List<String> entries() {
    return List.of(CASES, STYLE, INDEX);
  }

  static String link(CaseResult result) {
    return CASES + "/" + FileName.of(result.id()) + ".html";
  }

  @Override
  public void write(RunResult run, Path folder) throws IOException {
    Files.createDirectories(folder.resolve(CASES));
    Files.writeString(folder.resolve(STYLE), Resource.text(HtmlReport.class, STYLE));
    for (CaseResult result : run.cases()) {
      Templates.html("case.html.peb", new CasePage(run, result), folder.resolve(link(result)));
    }
    Templates.html("index.html.peb", new OverviewPage(new Summary(run)), folder.resolve(INDEX));
  }
}
