package dev.ranksum.profile.format.profiler;

import static dev.ranksum.profile.format.Scan.SECONDS;

import dev.ranksum.input.Fields;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Pablo's MPI-IO summary: four tables, whose values are sums over the nodes. */
public final class PabloFormat extends TextFormat {
  private static final Pattern NODE_SECONDS =
      Pattern.compile("Approximate execution time on \\d+ nodes: *(\\S+)");
  private static final List<String> OPERATIONS =
      List.of("open", "flush", "close", "read", "write", "seek", "rewind", "wait", "test");
  private static final Measure POSIX_CALLS = Measure.count("posix_calls", "count").perTestbed();
  private static final Measure OPERATION_CALLS =
      Measure.count("posix_calls_of", "count").perTestbed();

  /** Each time is rounded to 0.01 s on its own. */
  private static final double ROUNDING = 0.005 + 1e-9;

  private enum Part {
    SUMMARY("Instrumentation Summary Table", 7),
    COUNTS("UNIX I/O Counts", 9),
    DURATIONS("UNIX I/O Duration", 9),
    SIZES("Requests by Size", 5);

    final String title;
    final int cells;

    Part(String title, int cells) {
      this.title = title;
      this.cells = cells;
    }
  }

  public PabloFormat() {
    super("pablo", "Instrumentation Summary Table", "MPI I/O Instrumentation Summary Table");
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  protected void read(Scan scan) throws IOException {
    if (scan.followsValues()) {
      scan.sink.note(
          "Pablo's reports state no parameters, so those of one launch are taken for repeats. Give each experiment a case of its own.");
    }
    Set<Part> unread = EnumSet.allOf(Part.class);
    while (scan.next()) {
      for (Part part : Part.values()) {
        if (scan.line().contains(part.title)) {
          scan.require(
              unread.remove(part), "this table comes twice. Give each report a file of its own.");
          readTable(scan, part);
        }
      }
    }
    scan.requireWhole(
        unread.isEmpty() || !scan.hasValues(),
        "the table "
            + Words.some(unread.stream().map(part -> Words.quoted(part.title)).toList(), 4)
            + " is missing");
  }

  private static void readTable(Scan scan, Part part) throws IOException {
    double[] sums = new double[part.cells];
    int rows = 0;
    while (true) {
      scan.requireWhole(scan.next(), "the table \"" + part.title + "\" has no TOTAL row");
      scan.match(NODE_SECONDS)
          .ifPresent(time -> scan.sink.runTime(scan.number(time.group(1)).value(SECONDS)));
      List<String> cells = Fields.betweenBars(scan.line().replaceAll("^\\||\\|$", ""));
      String label = cells.get(0).replaceAll("\\s+", " ");
      if (cells.size() < 2 || !label.matches("TOTAL:?|MPI[ _](?!I/O).*")) {
        continue;
      }
      scan.requireKnown(
          cells.size() == part.cells + 1, "the row does not have " + part.cells + " numbers");
      double[] values =
          cells.stream().skip(1).mapToDouble(cell -> scan.number(cell).value(Scan.ONE)).toArray();
      if (label.startsWith("TOTAL")) {
        checkTotals(scan, part, cells, values, sums, rows);
        return;
      }
      rows++;
      Arrays.setAll(sums, i -> sums[i] + values[i]);
      put(scan, part, scan.row(label).reduced(Reduce.SUM), cells.subList(1, cells.size()), values);
    }
  }

  private static void checkTotals(
      Scan scan, Part part, List<String> cells, double[] totals, double[] sums, int rows) {
    for (int i = 0; i < sums.length; i++) {
      boolean percentage = part == Part.SUMMARY && (i == 4 || i == 6);
      double slack = cells.get(i + 1).contains(".") ? ROUNDING * (rows + 1) : 0;
      scan.requireWhole(
          percentage || Math.abs(totals[i] - sums[i]) <= slack,
          "the rows do not add up to the total " + cells.get(i + 1));
    }
  }

  private static void put(Scan scan, Part part, Scan.Row row, List<String> cells, double[] values) {
    if (part == Part.SUMMARY) {
      scan.requireWhole(
          Math.abs(values[1] - values[2] - values[5]) <= 3 * ROUNDING,
          "the inclusive time is not the exclusive plus the UNIX time");
      row.put(Measure.TIME, cells.get(2), SECONDS);
      row.put(Measure.TIME_INCLUSIVE, cells.get(1), SECONDS);
      row.put(Measure.CALLS, cells.get(0), Scan.ONE);
      row.put(POSIX_CALLS, cells.get(3), Scan.ONE);
      row.put(MpiCalls.POSIX_TIME, cells.get(5), SECONDS);
      return;
    }
    for (int i = 0; i < values.length; i++) {
      if (part == Part.SIZES && i == MpiCalls.REQUEST_SIZES.size()) {
        row.put(Measure.BYTES, cells.get(i), Scan.ONE);
      } else if (part == Part.SIZES) {
        row.with("sizes", MpiCalls.REQUEST_SIZES.get(i))
            .put(MpiCalls.REQUESTS, cells.get(i), Scan.ONE);
      } else if (values[i] != 0) {
        row.with("call", OPERATIONS.get(i))
            .put(
                part == Part.COUNTS ? OPERATION_CALLS : MpiCalls.POSIX_TIME_OF,
                cells.get(i),
                Scan.ONE);
      }
    }
  }
}
