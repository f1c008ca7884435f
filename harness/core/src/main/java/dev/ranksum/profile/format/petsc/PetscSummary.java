package dev.ranksum.profile.format.petsc;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of {@code -log_view}: totals, stages, and each stage's events, reduced over ranks. */
final class PetscSummary {
  static final String MARK = "PETSc Performance Summary";

  private static final Pattern TOTAL =
      Pattern.compile(
          "(Time \\(sec\\)|Flops?|MPI (?:Messages|Msg Count|Message Lengths|Msg Len \\(bytes\\)|Reductions)): +(.*)");
  private static final Pattern STAGE =
      Pattern.compile("(\\d+): *(.*): +(\\S+) +\\S+% +(\\S+) +\\S+% +(\\S+) +\\S+% .*%");
  private static final Pattern EVENTS_OF = Pattern.compile("--- Event Stage (\\d+): *(.*)");

  /** Older versions leave no blank before a ratio of 10 or more, or before 100 %. */
  private static final Pattern EVENT =
      Pattern.compile(
          "(?<= )(?<calls>\\d++(?: ++\\d++)?\\.\\d) ++(?<time>\\d\\.\\d{4}e[+-]\\d\\d|n/a|-?nan) *+"
              + "(?:[\\d.]++|n/a|-?nan|inf) ++(?<flops>\\d\\.\\d\\de[+-]\\d\\d) *+[\\d.]++ ++"
              + "(?<messages>\\d\\.\\de[+-]\\d\\d) ++(?<length>\\d\\.\\de[+-]\\d\\d) ++"
              + "(?<reductions>\\d\\.\\de[+-]\\d\\d)");

  private static final int NAME_WIDTH = 16;
  private static final int COUNT_WIDTH = 8;

  private final PrintedReport report;
  private final Readings readings;
  private final Sink sink;
  private final Map<String, Integer> occurrences = new HashMap<>();

  /** The numbers of the stages that took time, and whose events have not come yet. */
  private final Set<String> awaited = new TreeSet<>();

  private boolean hasTime;

  PetscSummary(PrintedReport report, Readings readings, Sink sink) {
    this.report = report;
    this.readings = readings;
    this.sink = sink;
  }

  void read() throws IOException {
    readings.startReport();
    report.followThisRank();
    while (!report.text().startsWith("Summary of Stages")) {
      readTotal();
      report.nextOf("PETSc's summary");
    }
    report.requireWhole(hasTime, "the total time is missing");
    while (!isRule()) {
      readStage();
      report.nextOf("the summary of stages");
    }
    boolean hasMoreColumns = false;
    while (!EVENTS_OF.matcher(report.text()).matches()) {
      hasMoreColumns |= report.line().contains("CpuToGpu") || report.line().contains("EMalloc");
      report.nextOf("PETSc's summary");
    }
    readEvents();
    sink.leftOut("the counts of objects");
    if (hasMoreColumns) {
      sink.leftOut("the columns on GPUs and memory");
    }
    report.followAllRanks();
  }

  private boolean isRule() {
    return report.text().startsWith("-".repeat(40));
  }

  private void readTotal() {
    Matcher total = TOTAL.matcher(report.text());
    if (!total.matches()) {
      return;
    }
    String what = total.group(1);
    List<String> cells = Fields.of(total.group(2));
    boolean isTime = what.startsWith("Time");
    boolean isReductions = what.endsWith("Reductions");
    if (cells.size() != (isTime ? 3 : isReductions ? 2 : 4)) {
      throw report.unknownRow("PETSc");
    }
    Readings.Row row = readings.row(Readings.APPLICATION, report::error);
    if (isTime) {
      hasTime = true;
      row.put(Measure.TIME_INCLUSIVE, Reduce.MAX, report.number(cells.get(0)));
      row.put(Measure.TIME_INCLUSIVE, Reduce.MEAN, report.number(cells.get(2)));
      sink.runTime(report.number(cells.get(0)).value(Scan.ONE));
    } else if (isReductions) {
      count(row, Counters.REDUCTIONS, Reduce.MAX, cells.get(0));
    } else {
      Measure measure =
          what.startsWith("Flop")
              ? Counters.FLOPS
              : what.contains("Len") ? Measure.BYTES : Counters.MESSAGES;
      count(row, measure, Reduce.MAX, cells.get(0));
      count(row, measure, Reduce.SUM, cells.get(3));
    }
  }

  private void readStage() {
    Matcher stage = STAGE.matcher(report.text());
    if (stage.matches()) {
      awaited.add(stage.group(1));
      Readings.Row row = row(stage.group(2));
      row.put(Measure.TIME, Reduce.MEAN, report.number(stage.group(3)));
      // Their heading says "Avg", but both are sums over the ranks.
      count(row, Counters.FLOPS, Reduce.SUM, stage.group(4));
      count(row, Counters.MESSAGES, Reduce.SUM, stage.group(5));
    } else if (report.hasNumbers(4)) {
      throw report.unknownRow("PETSc");
    }
  }

  private void readEvents() throws IOException {
    String stage = "";
    for (; !isRule(); report.nextOf("the table of events")) {
      Matcher heading = EVENTS_OF.matcher(report.text());
      Matcher event = EVENT.matcher(report.text());
      if (heading.matches()) {
        awaited.remove(heading.group(1));
        stage = heading.group(2);
      } else if (event.find()) {
        readEvent(stage, event);
      } else if (report.hasNumbers(8)) {
        throw report.unknownRow("PETSc");
      }
    }
    report.requireWhole(
        awaited.isEmpty(), "the events of stage " + Words.some(awaited, 5) + " are missing");
  }

  private void readEvent(String stage, Matcher event) {
    String name = report.text().substring(0, event.start()).strip();
    String calls = event.group("calls");
    int end = calls.indexOf(' ');
    if (end < 0) {
      // Only its column tells where the count ends and its ratio starts.
      end = Math.max(NAME_WIDTH, name.length()) + COUNT_WIDTH - event.start();
      if (end < 1 || end > calls.length() - "10.0".length()) {
        throw report.unknownRow("PETSc");
      }
    }
    Readings.Row row = row(stage + "/" + name);
    count(row, Measure.CALLS, Reduce.MAX, calls.substring(0, end));
    if (Fields.isNumber(event.group("time"))) {
      row.put(Readings.NESTED_TIME, Reduce.MAX, report.number(event.group("time")));
    } else {
      sink.note("PETSc did not time the events on the GPU. Add -log_view_gpu_time.");
    }
    count(row, Counters.FLOPS, Reduce.MAX, event.group("flops"));
    count(row, Counters.MESSAGES, Reduce.SUM, event.group("messages"));
    count(row, Counters.REDUCTIONS, Reduce.MEAN, event.group("reductions"));
    count(row, Counters.MESSAGE_SIZE, Reduce.MEAN, event.group("length"));
  }

  /** Two libraries may each register an event or a stage of one name. */
  private Readings.Row row(String region) {
    int occurrence = occurrences.merge(region, 1, Integer::sum);
    Readings.Row row = readings.row(region, report::error);
    return occurrence > 1 ? row.with("occurrence", occurrence) : row;
  }

  private void count(Readings.Row row, Measure measure, Reduce by, String cell) {
    Printed value = report.number(cell);
    if (value.number().signum() != 0) {
      row.put(measure, by, value);
    }
  }
}
