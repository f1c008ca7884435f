package dev.ranksum.profile.format.petsc;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.Readings;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** {@code -log_view :FILE:ascii_csv}: a row for each rank, stage and event. It quotes nothing. */
final class PetscCsv {
  static final String HEADER = "Stage Name,Event Name,Rank,Count,Time,";

  private static final int NUMBERS = 7;
  private static final int DIGITS = 6;

  /** A message is counted by its sender and by its receiver. PETSc's own text halves them too. */
  private static final Unit HALF = new Unit("", new BigDecimal("0.5"));

  private final PrintedReport report;
  private final Readings readings;
  private final Sink sink;
  private final Map<Integer, Integer> rowsOfRank = new TreeMap<>();
  private final Map<Integer, Double> secondsOfRank = new HashMap<>();
  private boolean listsUnusedEvents;

  PetscCsv(PrintedReport report, Readings readings, Sink sink) {
    this.report = report;
    this.readings = readings;
    this.sink = sink;
  }

  void read() throws IOException {
    readings.startReport();
    report.followThisRank();
    report.requireLineEnd();
    String last = report.text().substring(report.text().lastIndexOf(',') + 1);
    int ranks = last.matches("\\d{1,7}") ? Integer.parseInt(last) : 0;
    while (report.next()) {
      List<String> cells = List.of(report.text().split(",", -1));
      if (cells.size() > 2 && !cells.stream().allMatch(String::isBlank)) {
        report.requireLineEnd();
        readRow(cells);
      }
    }
    report.requireWhole(!rowsOfRank.isEmpty(), "there are no rows");
    int highest = Collections.max(rowsOfRank.keySet());
    report.requireWhole(
        rowsOfRank.size() == Math.max(ranks, highest + 1), "a rank's rows are missing");
    int rowsOfLast = rowsOfRank.remove(highest);
    report.requireWhole(
        !listsUnusedEvents
            || rowsOfRank.isEmpty()
            || rowsOfLast >= Collections.min(rowsOfRank.values()),
        "the last rank has fewer rows than every other");
    secondsOfRank.values().forEach(sink::runTime);
  }

  private void readRow(List<String> cells) {
    // A name may hold commas, so the numbers start at the first two whole ones.
    int first =
        IntStream.rangeClosed(2, cells.size() - NUMBERS)
            .filter(i -> Fields.isDigits(cells.get(i)) && Fields.isDigits(cells.get(i + 1)))
            .filter(i -> cells.get(i).length() < 8)
            .findFirst()
            .orElseThrow(() -> report.unknownRow("PETSc"));
    int rank = Integer.parseInt(cells.get(first));
    rowsOfRank.merge(rank, 1, Integer::sum);
    Printed calls = report.number(cells.get(first + 1));
    if (calls.number().signum() == 0) {
      listsUnusedEvents = true;
      return;
    }
    List<Printed> values =
        cells.subList(first + 2, first + NUMBERS).stream()
            .map(cell -> report.number(cell).withDigits(DIGITS))
            .toList();
    if (cells.size() > first + NUMBERS) {
      sink.leftOut("the events' degrees of freedom and errors");
    }
    boolean isStage = cells.get(first - 1).strip().equals("summary");
    Readings.Row row =
        readings.row(
            isStage
                ? String.join(",", cells.subList(0, first - 1))
                : cells.get(0) + "/" + String.join(",", cells.subList(1, first)),
            report::error);
    Rank owner = Rank.of(rank);
    if (isStage) {
      secondsOfRank.merge(rank, values.get(0).value(Scan.ONE), Double::sum);
    } else {
      row.add(Measure.CALLS, owner, calls, Scan.ONE);
    }
    add(row, isStage ? Measure.TIME : Readings.NESTED_TIME, owner, values.get(0), Scan.ONE);
    add(row, Counters.MESSAGES, owner, values.get(1), HALF);
    add(row, Measure.BYTES, owner, values.get(2), HALF);
    add(row, Counters.REDUCTIONS, owner, values.get(3), Scan.ONE);
    add(row, Counters.FLOPS, owner, values.get(4), Scan.ONE);
  }

  private static void add(Readings.Row row, Measure measure, Rank rank, Printed value, Unit unit) {
    if (value.number().signum() != 0) {
      row.add(measure, rank, value, unit);
    }
  }
}
