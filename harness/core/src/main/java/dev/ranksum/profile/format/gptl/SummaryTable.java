package dev.ranksum.profile.format.gptl;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.profile.format.timing.Tail;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The timers of all processes, reduced by GPTL. The header names the columns of each version. */
final class SummaryTable {
  private static final Pattern HEADER =
      Pattern.compile("(?:^|[ :])name +(?:on|processes|count|ncalls) .*wallmax \\(");
  private static final Map<String, Reduce> TIMES =
      Map.of(
          "walltotal", Reduce.SUM,
          "wallmax", Reduce.MAX,
          "wallmin", Reduce.MIN,
          "mean_time", Reduce.MEAN);
  private static final Set<String> PLACES = Set.of("proc", "thrd", "rank", "thread", "threads");

  private final Readings readings = new Readings();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final Set<String> running = new LinkedHashSet<>();
  private final Sink sink;
  private int processes;
  private double longest;

  SummaryTable(Sink sink) {
    this.sink = sink;
  }

  static boolean isHeader(String line) {
    return line.contains("wallmax (") && HEADER.matcher(line).find();
  }

  void read(PrintedReport report) throws IOException {
    readings.startReport();
    report.requireLineEnd();
    List<String> header = Fields.of(report.line().replaceAll("[()]", " "));
    List<String> columns = header.subList(header.indexOf("name") + 1, header.size());
    while (report.next() && !report.text().isEmpty() && !report.text().startsWith("*****")) {
      report.requireLineEnd();
      int refusal = report.line().indexOf(" NOT PRINTED");
      if (refusal > 0) {
        running.add(report.line().substring(0, refusal).strip());
      } else if (report.hasNumbers(2)) {
        readRow(
            report,
            columns,
            Tail.of(report.text(), columns.size()).orElseThrow(() -> report.unknownRow("GPTL")));
      }
    }
  }

  private void readRow(PrintedReport report, List<String> columns, Tail tail) {
    String name = ThreadTable.unquoted(tail.name());
    Readings.Row row = readings.row(name, report::error);
    for (int i = 0; i < columns.size(); i++) {
      String column = columns.get(i);
      String cell = tail.cells().get(i);
      if (column.equals("on")) {
        if (cell.equals("y")) {
          running.add(name);
        } else if (!cell.equals("-")) {
          throw report.unknownRow("GPTL");
        }
        continue;
      }
      Printed value = report.number(cell);
      Reduce reduce = TIMES.get(column);
      if (reduce != null) {
        row.put(Readings.NESTED_TIME, reduce, value);
        longest = Math.max(longest, reduce == Reduce.MAX ? value.value(Scan.ONE) : 0);
      } else if (column.equals("count") || column.equals("ncalls")) {
        row.put(MpiCalls.calls(name), Reduce.SUM, value);
      } else if (column.equals("processes") || column.equals("nranks")) {
        processes = Math.max(processes, (int) Math.min(Rank.MOST, value.value(Scan.ONE)));
      } else if (!PLACES.contains(column)) {
        leftOut.add(column);
      }
    }
  }

  boolean isEmpty() {
    return readings.isEmpty();
  }

  /** How many processes the most widely used timer ran on. */
  int processes() {
    return processes;
  }

  void send() {
    ProfilerFormat.noteLeftOut(sink, "columns", leftOut);
    Processes.noteRunning(sink, running);
    sink.runTime(longest);
    readings.sendTo(sink);
  }
}
