package dev.ranksum.profile.format.application;

import static dev.ranksum.profile.format.Scan.SECONDS;
import static java.util.Objects.requireNonNull;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.profile.format.Timers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * NWChem's timer tables: the detailed one with a row for each rank, and the narrow and the wide
 * summary.
 */
public final class PstatFormat extends TextFormat {
  private static final Pattern JOB_TIMES =
      Pattern.compile("Total times +cpu: *(\\S+)s +wall: *(\\S+)s");

  /**
   * From 10,000 calls, the narrow layout's counts are floats that fill their columns. No other
   * fields can touch.
   */
  private static final Pattern TOUCHING_COUNT = Pattern.compile("\\d\\.E\\+\\d\\d");

  private static final Pattern DETAIL_ROW =
      Pattern.compile(
          "(\\S.{0,19}?) +(\\d+|\\*+) +(\\d+|\\*+) +(\\d*\\.\\d{3}|\\*+) +(\\d*\\.\\d{3}|\\*+)");

  /** NWChem balances its load at run time, so only the mean of a count repeats. */
  private static final Measure CALLS = Measure.CALLS.reducedBy(Reduce.MEAN);

  private static final Pattern JOB_FACT = Pattern.compile("(nproc|input) += +(\\S+)$");
  private static final int NARROW_NUMBERS = 13;
  private static final int WIDE_NUMBERS = 9;

  public PstatFormat() {
    super(
        "pstat",
        "Performance ",
        "^\\W*(Detailed Performance Information|Performance information)\\s*$");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    int tables = 0;
    boolean jobRuns = false;
    Setup setup = Setup.NONE;
    while (scan.next()) {
      Optional<MatchResult> fact = scan.match(JOB_FACT);
      if (fact.isPresent()) {
        setup =
            fact.get().group(1).equals("nproc")
                ? setup.with("processes", fact.get().group(2))
                : new Setup(setup.named(), List.of(fact.get().group(2)));
      }
      jobRuns |= scan.line().contains("Northwest Computational Chemistry Package");
      if (isMarkedBy(scan.line())) {
        boolean detailed = scan.line().contains("Detailed");
        Labels labels = ++tables == 1 ? Labels.NONE : Labels.of("table", tables);
        for (int skipped = 0; !scan.line().startsWith("Name "); skipped++) {
          scan.requireWhole(scan.next(), "the table has no header");
          scan.requireKnown(skipped < 20, "the table has no header");
        }
        if (detailed) {
          readDetail(scan, labels, setup);
        } else {
          readSummary(
              scan,
              labels,
              setup,
              scan.line().contains("Mx/calls") ? NARROW_NUMBERS : WIDE_NUMBERS);
        }
      }
      Optional<MatchResult> job = scan.match(JOB_TIMES).filter(unused -> scan.hasValues());
      if (job.isPresent()) {
        jobRuns = false;
        put(scan.row("job").under(setup), Measures.CPU_TIME, job.get().group(1), scan);
        put(scan.row("job").under(setup), Measure.TIME.as(Role.JOB_TIME), job.get().group(2), scan);
      }
    }
    scan.requireWhole(
        !jobRuns || !scan.hasValues(), "NWChem's last line, \"Total times\", is missing");
  }

  /**
   * Names hold blanks and digits, so the numbers are counted from the right. That finds the columns
   * also where spacing was lost.
   */
  private static void readSummary(Scan scan, Labels labels, Setup setup, int numbers)
      throws IOException {
    Pattern shape =
        Pattern.compile(
            "(\\S.{0,19}?)((?: +(?:[-+]?\\d*\\.?\\d*(?<=[\\d.])(?:[ED][-+]\\d+)?|\\*+)){"
                + numbers
                + "})");
    Map<String, Integer> occurrences = new HashMap<>();
    while (true) {
      scan.requireWhole(scan.next(), "the table does not end");
      if (scan.line().isEmpty() || scan.line().startsWith("The average")) {
        scan.requireWhole(!occurrences.isEmpty(), "the table has no rows");
        return;
      }
      Matcher parts = shape.matcher(TOUCHING_COUNT.matcher(scan.line()).replaceAll(" $0"));
      if (!parts.matches()) {
        scan.requireKnown(
            scan.fields().stream().filter(Fields::isNumber).count() < 4,
            "the row does not have a name and " + numbers + " numbers");
        continue;
      }
      String name = parts.group(1).strip();
      Scan.Row row =
          scan.row(name, occurrence(labels, occurrences.merge(name, 1, Integer::sum))).under(setup);
      List<String> cells = Fields.of(parts.group(2));
      if (cells.stream().skip(WIDE_NUMBERS + 1).anyMatch(cell -> !cell.matches("[0.]+"))) {
        scan.leaveOut("the user statistics of the timers");
      }
      List<Reduce> columns = List.of(Reduce.MIN, Reduce.MEAN, Reduce.MAX);
      for (int i = 0; i < columns.size(); i++) {
        put(
            row.reduced(columns.get(i)),
            Timers.withRoleOf(name, Measure.TIME),
            cells.get(6 + i),
            scan);
        put(row.reduced(columns.get(i)), Measures.CPU_TIME, cells.get(3 + i), scan);
        put(row.reduced(columns.get(i)), CALLS, cells.get(i), scan);
      }
    }
  }

  /**
   * A timer's rows run through the ranks, so rank 0 starts the next timer, even one with the same
   * name.
   */
  private static void readDetail(Scan scan, Labels labels, Setup setup) throws IOException {
    Map<String, Integer> occurrences = new HashMap<>();
    int ranks = 0;
    int next = 0;
    String timer = "";
    while (scan.next()) {
      Matcher cells = DETAIL_ROW.matcher(scan.line());
      if (!cells.matches()) {
        scan.requireKnown(
            !scan.isUnterminated() && scan.fields().stream().filter(Fields::isNumber).count() < 3,
            "the row does not have a name and 4 numbers");
        if (next == ranks || scan.line().isEmpty() || scan.line().startsWith("---")) {
          break;
        }
        continue;
      }
      int rank = cells.group(2).startsWith("*") ? next : scan.rank(cells.group(2));
      if (rank == 0) {
        scan.requireWhole(
            ranks == 0 || next == ranks, "the timer " + Words.quoted(timer) + " lacks ranks");
        ranks = next;
        timer = cells.group(1).strip();
        occurrences.merge(timer, 1, Integer::sum);
      }
      scan.requireWhole(
          (rank == 0 || rank == next) && timer.equals(cells.group(1).strip()),
          "a rank of " + Words.quoted(timer) + " is missing");
      next = rank + 1;
      Scan.Row row =
          scan.row(timer, occurrence(labels, requireNonNull(occurrences.get(timer))))
              .under(setup)
              .rank(rank);
      put(row, Timers.withRoleOf(timer, Measure.TIME), cells.group(5), scan);
      put(row, Measures.CPU_TIME, cells.group(4), scan);
      put(row, Measure.CALLS, cells.group(3), scan);
    }
    scan.requireWhole(
        next > 0 && (ranks == 0 || next == ranks), "the table's last timer lacks ranks");
  }

  /** Names are cut to 9 or 20 characters, and then collide. */
  private static Labels occurrence(Labels labels, int number) {
    return number == 1 ? labels : labels.with("occurrence", number);
  }

  private static void put(Scan.Row row, Measure measure, String cell, Scan scan) {
    if (cell.startsWith("*")) {
      row.unknown(measure);
      scan.sink.note(
          "pstat printed asterisks where a value overflowed its field. Such values are unknown, and are left out.");
      return;
    }
    // A summary prints 0.0 only for an exact zero: it has exponents for small values.
    Printed printed = scan.number(cell.equals("0.0") ? "0.000000" : cell);
    row.put(measure, printed, measure.isInSeconds() ? SECONDS : Scan.ONE);
    if (measure.role().isTime()) {
      scan.sink.runTime(printed.value(SECONDS));
    }
  }
}
