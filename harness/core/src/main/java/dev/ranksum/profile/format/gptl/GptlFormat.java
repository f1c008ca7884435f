package dev.ranksum.profile.format.gptl;

import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.io.Reader;
import java.util.List;

/**
 * GPTL's files: those of {@code GPTLpr}, one for each process, or that of {@code GPTLpr_summary}.
 */
public final class GptlFormat extends ProfilerFormat {
  public GptlFormat() {
    super("gptl");
  }

  @Override
  public List<String> keys() {
    return List.of("partial");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return (line.contains("Recurse") && ThreadTable.HEADER.matcher(line).find())
        || SummaryTable.isHeader(line);
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("timing.*"), new Glob("timing/model_timing*"));
  }

  @Override
  public Reader configure(Settings settings) {
    boolean partial = settings.flag("partial").orElse(false);
    return (sources, sink) -> {
      Processes processes = new Processes(sink);
      SummaryTable summary = new SummaryTable(sink);
      readEach(sources, sink, report -> read(report, processes, summary));
      int launched = Math.max(sink.expectedRanks(), summary.processes());
      // CESM and E3SM write the tables of a few ranks only, beside a summary of all.
      if (summary.isEmpty() || processes.areAllOf(launched)) {
        if (!summary.isEmpty()) {
          sink.leftOut("the summary (each rank's table is read)");
        }
        if (!partial) {
          processes.requireAll(launched, sources.get(0));
        }
        processes.send();
      } else {
        if (!processes.isEmpty()) {
          sink.leftOut("the tables of single ranks (only the summary covers all)");
        }
        summary.send();
      }
    };
  }

  private static boolean read(PrintedReport report, Processes processes, SummaryTable summary)
      throws IOException {
    boolean found = false;
    processes.startFile(report.source());
    while (report.next()) {
      if (SummaryTable.isHeader(report.line())) {
        summary.read(report);
        found = true;
      }
      // The line that ends a summary may start a process.
      found |= processes.readLine(report);
    }
    processes.endProcess(report);
    // An empty file of a rank is no bystander.
    report.requireWhole(
        found || Processes.rankInName(report.source()).isEmpty(), "there is no table of timers");
    return found;
  }
}
