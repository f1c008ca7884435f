package dev.ranksum.profile.format.framework;

import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.profile.format.timing.Tail;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tables that AMReX's TinyProfiler prints at the end of a run. */
public final class TinyProfilerFormat extends ProfilerFormat {
  private static final String MARK = "TinyProfiler total time across processes";
  private static final Pattern TOTAL =
      Pattern.compile(".*]: *(\\S+?) *\\.\\.\\. *(\\S+?) *\\.\\.\\. *(\\S+)");
  private static final Pattern TIME_HEADER =
      Pattern.compile("Name +NCalls +(Excl|Incl)\\. Min +\\1\\. Avg +\\1\\. Max +Max +%");
  private static final Pattern MEMORY_COLUMN =
      Pattern.compile("Nalloc|Nfree|(?:Avg|Max|Current)Mem(?: (?:min|avg|max))?");
  private static final List<Reduce> ORDER = List.of(Reduce.MIN, Reduce.MEAN, Reduce.MAX);
  private static final int DIGITS = 4;

  public TinyProfilerFormat() {
    super("tinyprofiler");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.contains(MARK);
  }

  @Override
  public Reader configure(Settings settings) {
    return readingReports((report, readings, sink) -> new Tables(report, readings, sink).read());
  }

  private record Timer(String name, Printed calls, List<Printed> times) {}

  private static final class Tables {
    private final PrintedReport report;
    private final Readings readings;
    private final Sink sink;
    private String phase = "";
    private String arena = "";

    /** The tables that the current report or region has yet to print. */
    private final Set<String> awaited = new TreeSet<>();

    Tables(PrintedReport report, Readings readings, Sink sink) {
      this.report = report;
      this.readings = readings;
      this.sink = sink;
    }

    void read() throws IOException {
      boolean found = false;
      while (report.next()) {
        if (report.line().contains(MARK)) {
          found = true;
          start();
        } else if (found) {
          readLine(report.text());
        }
      }
      requireEnded();
    }

    private void start() {
      requireEnded();
      report.followThisRank();
      readings.startReport();
      awaited.addAll(List.of("Excl", "Incl"));
      Matcher total = TOTAL.matcher(report.text());
      report.requireWhole(total.matches(), "the total time lacks a number");
      List<Printed> times = times(List.of(total.group(1), total.group(2), total.group(3)));
      put(readings.row(Readings.APPLICATION, report::error), Measure.TIME_INCLUSIVE, times);
      sink.runTime(times.get(2).value(Scan.ONE));
    }

    private void requireEnded() {
      report.requireWhole(awaited.isEmpty(), "a table of times is missing");
      report.requireWhole(phase.isEmpty(), "region " + Words.quoted(phase) + " does not end");
    }

    private void readLine(String text) throws IOException {
      Matcher header = TIME_HEADER.matcher(text);
      if (header.matches()) {
        report.requireWhole(awaited.remove(header.group(1)), "the table is one too many");
        readTimes(header.group(1).equals("Excl"));
      } else if (text.startsWith("BEGIN REGION ")) {
        requireEnded();
        phase = text.substring("BEGIN REGION ".length());
        awaited.addAll(List.of("Excl", "Incl"));
      } else if (text.startsWith("END REGION ")) {
        phase = "";
        requireEnded();
      } else if (text.endsWith(" Usage:")) {
        arena = text.substring(0, text.length() - " Usage:".length());
      } else if (text.startsWith("Name ") && text.contains(" Nalloc ")) {
        readMemory(MEMORY_COLUMN.matcher(text).results().map(MatchResult::group).toList());
      }
    }

    /** Moves to the next row, unless the rule beneath the table comes first. */
    private boolean nextRow() throws IOException {
      do {
        report.nextOf("the table");
      } while (!isRule() && !report.hasNumbers(2));
      return !isRule();
    }

    private boolean isRule() {
      return report.text().length() > 10 && report.text().chars().allMatch(one -> one == '-');
    }

    private void skipRule() throws IOException {
      report.requireWhole(!nextRow(), "the rule under the header is missing");
    }

    private void readTimes(boolean exclusive) throws IOException {
      skipRule();
      List<Timer> timers = new ArrayList<>();
      while (nextRow()) {
        Optional<Tail> row = Tail.of(report.text(), 5);
        if (row.isPresent() && row.get().cells().get(4).endsWith("%")) {
          List<String> cells = row.get().cells();
          timers.add(
              new Timer(row.get().name(), report.number(cells.get(0)), times(cells.subList(1, 4))));
          report.requireWhole(timers.size() <= Series.MOST, "the table does not end");
        } else if (report.hasNumbers(3)) {
          throw report.unknownRow("TinyProfiler");
        }
      }
      boolean abridged = timers.stream().anyMatch(timer -> timer.name().equals("Other"));
      if (abridged) {
        sink.note(
            "which timers \"Other\" holds depends on timing, so calls are not gated. To list all,"
                + " set tiny_profiler.print_threshold=0.");
      }
      Measure time = exclusive ? Measure.TIME : Measure.TIME_INCLUSIVE;
      for (Timer timer : timers) {
        Readings.Row row = readings.row(timer.name(), report::error);
        row = phase.isEmpty() ? row : row.with("phase", phase);
        // A region's times are part of those of the whole run, which are gated already.
        put(row, phase.isEmpty() ? time : time.gated(Gate.WHEN_NAMED), timer.times());
        if (exclusive) {
          row.put(abridged ? Measures.UNSTEADY_CALLS : Measure.CALLS, Reduce.MEAN, timer.calls());
        }
      }
    }

    private void readMemory(List<String> columns) throws IOException {
      skipRule();
      sink.leftOut("the counts of allocations, and the mean memory");
      int cells = columns.stream().mapToInt(TinyProfilerFormat::cellsOf).sum();
      while (nextRow()) {
        Tail tail =
            Tail.of(report.text(), cells).orElseThrow(() -> report.unknownRow("TinyProfiler"));
        int at = 0;
        for (String column : columns) {
          if (column.equals("MaxMem") || column.equals("MaxMem max")) {
            Unit unit =
                Unit.find(tail.cells().get(at + 1))
                    .filter(found -> found.base().equals(Unit.BYTES))
                    .orElseThrow(() -> report.unknownRow("TinyProfiler"));
            readings
                .row(tail.name(), report::error)
                .with("arena", arena)
                .put(
                    Measures.PEAK_MEMORY,
                    Rank.of(Reduce.MAX),
                    report.number(tail.cells().get(at)),
                    unit);
          }
          at += cellsOf(column);
        }
      }
    }

    private List<Printed> times(List<String> cells) {
      return cells.stream().map(cell -> report.number(cell).withDigits(DIGITS)).toList();
    }

    private static void put(Readings.Row row, Measure measure, List<Printed> times) {
      for (int i = 0; i < ORDER.size(); i++) {
        row.put(measure, ORDER.get(i), times.get(i));
      }
    }
  }

  /** A size is a number and a unit. */
  private static int cellsOf(String column) {
    return column.contains("Mem") ? 2 : 1;
  }
}
