package dev.ranksum.profile.format.framework;

import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code kp_reader} prints of the simple kernel timer's files: each name, then its numbers.
 */
final class KernelTimer {
  static final String TOTAL = "Total Execution Time (incl. Kokkos + non-Kokkos):";

  private static final Pattern NUMBERS =
      Pattern.compile("\\((?i:(Region)|ParFor|ParRed|ParScan)\\) +(\\S+) +(\\d+)(?: +\\S+){3}");

  private KernelTimer() {}

  /** Reads on from a heading, which may also be the program's own. */
  static void read(PrintedReport report, Readings readings, Sink sink) throws IOException {
    String name = "";
    boolean started = false;
    while (report.next()) {
      String text = report.text();
      Matcher numbers = NUMBERS.matcher(text);
      if (text.startsWith("- ")) {
        report.requireWhole(name.isEmpty() || !started, Words.quoted(name) + " has no numbers");
        name = text.substring(2).strip();
      } else if (numbers.matches()) {
        report.requireWhole(!name.isEmpty(), "the row has no name");
        if (!started) {
          readings.startReport();
          started = true;
        }
        boolean isRegion = numbers.group(1) != null;
        Readings.Row row = readings.row(name, report::error);
        row = isRegion ? row.with("type", "region") : row;
        Measure time = isRegion ? Readings.NESTED_TIME : Measure.TIME;
        row.add(time, Rank.none(), report.number(numbers.group(2)), Scan.ONE);
        row.add(Measure.CALLS, Rank.none(), report.number(numbers.group(3)), Scan.ONE);
        name = "";
      } else if (started && text.startsWith(TOTAL)) {
        report.requireWhole(name.isEmpty(), Words.quoted(name) + " has no numbers");
        report.requireWhole(text.endsWith(" seconds"), "the total time has no unit");
        Printed total = report.number(text.substring(TOTAL.length()).replace("seconds", ""));
        readings
            .row(Readings.APPLICATION, report::error)
            .put(Measure.TIME_INCLUSIVE, Rank.none(), total, Scan.ONE);
        sink.runTime(total.value(Scan.ONE));
        return;
      } else if (text.startsWith("(") && report.hasNumbers(3)) {
        throw report.unknownRow("the Kokkos kernel timer");
      } else if (!started && !text.matches("-*|Kernels:")) {
        return;
      }
    }
    report.requireWhole(!started, "the summary is missing");
  }
}
