package dev.ranksum.report;

import static java.util.Objects.requireNonNull;

import dev.ranksum.history.History;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Execution;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.stored.CodeQualityJson;
import dev.ranksum.stored.results.ResultsJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** All reports of a run, in one folder. */
public final class Reports {

  public static final String SUMMARY = "summary.md";

  /** The results come last: where they are, the rest is whole. */
  private static final List<OneFile> FILES =
      List.of(
          new OneFile("junit.xml", JunitReport::write),
          new OneFile(SUMMARY, MarkdownReport::write),
          new OneFile("code-quality.json", CodeQualityJson::write),
          new OneFile(ResultsFile.NAME, ResultsJson::write));

  private record OneFile(String name, Writer writer) {}

  private interface Writer {
    void write(RunResult run, Path file) throws IOException;
  }

  private Reports() {}

  public static void write(RunResult run, History history, Path folder) throws IOException {
    Files.createDirectories(folder);
    HtmlReport.write(run, history, folder);
    for (OneFile report : FILES) {
      report.writer.write(run, folder.resolve(report.name));
    }
  }

  /** Writes a page that is no run's, with the styles of a run's beside it. */
  public static void writePage(String template, Object view, Path file) throws IOException {
    HtmlReport.writeAssets(requireNonNull(file.getParent()));
    Templates.html(template, view, file);
  }

  /** The styles and the script that lie beside a page. */
  public static List<String> assets() {
    return HtmlReport.ASSETS;
  }

  /** A case's page, relative to its report. */
  public static String pageOf(CaseResult result) {
    return HtmlReport.link(result);
  }

  /** The files and folders of a report, in the order in which to copy them. */
  public static List<String> entries() {
    return Stream.of(
            Stream.of(Execution.LOGS, StoredFile.FOLDER),
            HtmlReport.entries().stream(),
            FILES.stream().map(OneFile::name))
        .flatMap(names -> names)
        .toList();
  }
}
