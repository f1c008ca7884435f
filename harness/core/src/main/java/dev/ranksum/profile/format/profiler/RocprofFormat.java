package dev.ranksum.profile.format.profiler;

import dev.ranksum.input.CsvLine;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.text.Glob;
import dev.ranksum.text.NaturalOrder;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The statistics of {@code rocprof --stats} and {@code rocprofv3 --stats}: a CSV file for each
 * process and domain. They name no rank, so the processes are ranked by their files' names.
 */
public final class RocprofFormat extends ProfilerFormat {
  private static final Pattern HEADER =
      Pattern.compile("(?<![^ :])\"?Name\"?([,;\t]) *\"?Calls\"?\\1 *\"?TotalDurationNs\\b");
  private static final Pattern DOMAIN =
      Pattern.compile(
          "(hip|hsa|marker|rccl|rocdecode|rocjpeg|copy|scratch_memory|memory_allocation|domain)"
              + "(?:_api)?_stats\\.csv$");
  private static final Pattern POLLS =
      Pattern.compile("hip(Event|Stream)Query|hsa_signal_(load|wait)\\w*|hsa_system_get_info");
  private static final Unit NANOSECONDS = Unit.named("ns");
  private static final String SUMS = "domain";

  public RocprofFormat() {
    super("rocprof");
  }

  @Override
  public List<String> keys() {
    return List.of("partial");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.contains("TotalDurationNs") && HEADER.matcher(line).find();
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("*stats.csv"), new Glob("*/*stats.csv"));
  }

  @Override
  public Reader configure(Settings settings) {
    boolean partial = settings.flag("partial").orElse(false);
    return (sources, sink) -> {
      List<Source> files = new ArrayList<>(sources);
      files.sort(Comparator.comparing(Source::name, NaturalOrder::compare));
      if (files.stream().anyMatch(file -> !domainOf(file).equals(SUMS))
          && files.removeIf(file -> domainOf(file).equals(SUMS))) {
        sink.leftOut("domain_stats.csv (the sums of the other files)");
      }
      Readings readings = new Readings();
      Map<String, Integer> processes = new HashMap<>();
      readEach(
          files,
          sink,
          report -> {
            if (!findHeader(report)) {
              return false;
            }
            int rank = processes.merge(domainOf(report.source()), 1, Integer::sum) - 1;
            sink.runTime(readRows(report, Rank.of(rank), readings));
            return true;
          });
      if (!partial) {
        int most = Collections.max(processes.values());
        Ranks.requireAll(IntStream.range(0, most), sink.expectedRanks(), files.get(0));
      }
      sink.mpiIsNotTimed();
      readings.sendTo(sink);
    };
  }

  private static String domainOf(Source source) {
    Matcher name = DOMAIN.matcher(source.name());
    return name.find() ? name.group(1) : "kernel";
  }

  private boolean findHeader(PrintedReport report) throws IOException {
    while (report.next()) {
      if (isMarkedBy(report.line())) {
        return true;
      }
    }
    return false;
  }

  /** Returns the seconds of all rows. */
  private static double readRows(PrintedReport report, Rank rank, Readings readings)
      throws IOException {
    char separator = report.text().replaceFirst("\"?Name\"?", "").charAt(0);
    List<String> header = cells(report, separator);
    int shareColumn = header.indexOf("Percentage");
    double seconds = 0;
    double percent = 0;
    double rounding = 0.01;
    while (report.next()) {
      List<String> cells = cells(report, separator);
      if (cells.stream().allMatch(String::isEmpty)) {
        continue;
      }
      report.requireWhole(
          cells.size() == header.size(),
          "the row has " + Words.count(cells.size(), "cell") + " and the header " + header.size());
      String name = cells.get(0);
      report.requireWhole(!name.isEmpty(), "the row has no name");
      Printed time = report.number(cells.get(2));
      Readings.Row row = readings.row(name, report::error);
      // Kernels share a name where rocprof was told to cut off their parameters.
      row.add(Measure.TIME, rank, time, NANOSECONDS);
      Measure calls = POLLS.matcher(name).matches() ? Measures.UNSTEADY_CALLS : Measure.CALLS;
      row.add(calls, rank, report.number(cells.get(1)), Scan.ONE);
      seconds += time.value(NANOSECONDS);
      if (shareColumn >= 0) {
        Printed share = report.number(cells.get(shareColumn));
        percent += share.value(Scan.ONE);
        rounding += Math.min(0.01, share.resolution(Scan.ONE));
      }
    }
    // The file has no end mark, but its shares tell whether rows are lost or added.
    report.requireWhole(
        shareColumn < 0 || seconds == 0 || Math.abs(percent - 100) <= rounding,
        "the rows' percentages add up to " + Numbers.percent(percent / 100) + ", and not to 100");
    return seconds;
  }

  private static List<String> cells(PrintedReport report, char separator) {
    return CsvLine.cells(report.text(), separator)
        .orElseThrow(() -> report.unknownRow("rocprof"))
        .stream()
        .map(String::strip)
        .toList();
  }
}
