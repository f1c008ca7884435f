package dev.ranksum.cli.terminal;

import dev.ranksum.report.Reports;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Shows a run's summary on its page in GitHub Actions. */
public final class StepSummary {
  private StepSummary() {}

  public static void append(Path report, Terminal terminal) {
    String file = System.getenv("GITHUB_STEP_SUMMARY");
    if (file == null || file.isEmpty()) {
      return;
    }
    try {
      Files.writeString(
          Path.of(file),
          "\n" + Files.readString(report.resolve(Reports.SUMMARY)),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      terminal.error("warning: cannot add to GITHUB_STEP_SUMMARY: " + Words.cause(e));
    }
  }
}
