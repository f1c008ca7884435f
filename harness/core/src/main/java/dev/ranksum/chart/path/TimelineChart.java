package dev.ranksum.chart.path;

import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Canvas;
import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Rows;
import dev.ranksum.chart.draw.Ticks;
import dev.ranksum.chart.path.PathFigures.Side;
import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.model.path.Timeline;
import dev.ranksum.model.path.Timeline.Row;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What each rank and thread does along the critical path, for both sides on one scale. */
final class TimelineChart {
  private static final double HEADING = 20;
  private static final double TALLEST_ROW = 22;
  private static final double TALLEST_SIDE = 160;
  private static final double LINE_OF_TEXT = 13;
  private static final double BOLD_CHARACTER = 7.4;

  /** Columns in a row that have the same value. The last is excluded. */
  private record Run<T>(int from, int to, T value) {}

  /** A cell's share of work, and what most of its rest is spent on. */
  private record Cell(double work, Optional<Use> rest) {}

  /** Where the path stays in one row. */
  private record Leg(int row, int from, int to) {}

  private final Canvas canvas;
  private final Axis axis;
  private final Timeline timeline;
  private final double top;
  private final double rowHeight;

  private TimelineChart(Canvas canvas, Axis axis, Timeline timeline, double top) {
    this.canvas = canvas;
    this.axis = axis;
    this.timeline = timeline;
    this.top = top;
    rowHeight =
        Math.min(TALLEST_ROW, Math.floor(TALLEST_SIDE / Math.max(1, timeline.rows().size())));
  }

  static Figure of(List<Side> sides) {
    List<Timeline> timelines = sides.stream().map(TimelineChart::timelineOf).toList();
    double longest = timelines.stream().mapToDouble(Timeline::length).max().orElseThrow();
    double left = Rows.widthOf(timelines.stream().flatMap(one -> names(one).stream()).toList());
    Axis axis = new Axis(0, Math.max(1, longest), false, left, Canvas.WIDTH - 4);
    Canvas canvas = new Canvas();
    canvas.key("works", Outlines.SQUARE, "works");
    double y = 0;
    for (int i = 0; i < sides.size(); i++) {
      String heading = heading(sides.get(i), timelines.get(i));
      double room = Canvas.WIDTH - BOLD_CHARACTER * heading.length();
      canvas.text("strong", Math.max(0, Math.min(left, room)), y + HEADING - 6, heading);
      y = new TimelineChart(canvas, axis, timelines.get(i), y + HEADING).draw() + 4;
    }
    Ticks ticks = Ticks.of(axis, "count", "instructions along the path, weighted");
    canvas.line("axis", axis.from(), y, axis.to(), y);
    canvas.ticks(axis, ticks.labels(), y);
    canvas.text("middle quiet", (axis.from() + axis.to()) / 2, y + 33, ticks.title());
    canvas.key("critical", Outlines.DASH, "the critical path");
    boolean hasMeans =
        timelines.stream()
            .flatMap(one -> one.rows().stream())
            .anyMatch(row -> row.ranks() > 1 || row.threads() > 1);
    return canvas.figure(
        "Timeline",
        "Only a gain on the critical path shortens the run. Each step is filled as far as it is work."
            + (hasMeans ? " A row of several ranks or threads shows their mean." : ""),
        y + 38);
  }

  /** One thread on one rank has no timeline, since it only works. */
  private static Timeline timelineOf(Side side) {
    Timeline own = side.path().timeline();
    return own != null
        ? own
        : new Timeline(
            side.path().length(),
            List.of(
                new Row(0, 1, 0, 1, "9".repeat(Timeline.COLUMNS), "N".repeat(Timeline.COLUMNS))));
  }

  private static String heading(Side side, Timeline timeline) {
    int threads = side.path().threads();
    return (side.isNow() ? "Now: " : "Before: ")
        + Captions.quantity(Math.rint(timeline.length()), "count")
        + " on "
        + Words.count(side.path().ranks(), "rank")
        + (threads > 1 ? " × " + Words.count(threads, "thread") : "");
  }

  /** The first row of each rank has the rank's name, unless there is only one rank. */
  private static List<String> names(Timeline timeline) {
    List<Row> rows = timeline.rows();
    boolean isOneRank = rows.size() > 1 && rows.stream().allMatch(row -> row.rank() == 0);
    return rows.stream()
        .map(row -> row.thread() == 0 && !isOneRank ? ranksOf(row) : threadsOf(row))
        .toList();
  }

  private static String ranksOf(Row row) {
    return Captions.ranks(row.rank(), row.rank() + row.ranks() - 1);
  }

  private static String threadsOf(Row row) {
    return row.threads() > 1
        ? "threads " + row.thread() + "-" + (row.thread() + row.threads() - 1)
        : "thread " + row.thread();
  }

  /** Returns its lower edge. */
  private double draw() {
    List<Row> rows = timeline.rows();
    boolean hasThreads = rows.stream().anyMatch(row -> row.thread() > 0);
    for (int row = 0; row < rows.size(); row++) {
      Row own = rows.get(row);
      drawRow(row, ranksOf(own) + (hasThreads ? ", " + threadsOf(own) : ""));
    }
    drawNames();
    drawPath();
    return top + rows.size() * rowHeight;
  }

  /** Where not all names have room, those of threads give way to those of ranks. */
  private void drawNames() {
    List<String> names = names(timeline);
    boolean hasRanks = names.stream().anyMatch(name -> name.startsWith("rank"));
    double free = Double.NEGATIVE_INFINITY;
    for (int row = 0; row < names.size(); row++) {
      boolean isMinor = hasRanks && timeline.rows().get(row).thread() > 0;
      if (middle(row) >= free && (!isMinor || rowHeight >= LINE_OF_TEXT)) {
        canvas.text(
            isMinor ? "end quiet" : "end", axis.from() - 6, middle(row) + 4, names.get(row));
        canvas.line("axis", axis.from() - 3, middle(row), axis.from(), middle(row));
        free = middle(row) + LINE_OF_TEXT;
      }
    }
  }

  private void drawRow(int number, String name) {
    Row row = timeline.rows().get(number);
    boolean endsARank =
        number + 1 == timeline.rows().size() || timeline.rows().get(number + 1).thread() == 0;
    double height =
        rowHeight - (rowHeight >= 10 ? (endsARank ? 3 : 1) : endsARank && row.thread() > 0 ? 1 : 0);
    double y = top + number * rowHeight;
    StringBuilder work = new StringBuilder();
    Map<Use, StringBuilder> rests = new EnumMap<>(Use.class);
    for (Run<Cell> run : runs(column -> new Cell(row.workIn(column), row.restOf(column)))) {
      double x = x(run.from());
      double width = x(run.to()) - x;
      double filled = height * run.value().work();
      if (filled > 0) {
        work.append(Outlines.box(x, y + height - filled, width, filled));
      }
      if (filled < height) {
        rests
            .computeIfAbsent(run.value().rest().orElse(Use.IDLE), unused -> new StringBuilder())
            .append(Outlines.box(x, y, width, height - filled));
      }
    }
    double share =
        IntStream.range(0, Timeline.COLUMNS).mapToDouble(row::workIn).average().orElse(0);
    if (!work.isEmpty()) {
      canvas.mark(
          "cells works",
          work.toString(),
          name + ": works " + PathFigures.percent(share) + " of the time");
    }
    rests.forEach(
        (use, boxes) -> {
          canvas.mark("cells " + Words.of(use), boxes.toString(), name + ": " + meaning(use));
          canvas.key(Words.of(use), Outlines.SQUARE, meaning(use));
        });
  }

  private static String meaning(Use use) {
    return switch (use) {
      case SERIAL, PARALLEL -> "works";
      case IDLE -> "has no work";
      case QUEUE -> "queues for its turn";
      case WAITING -> "waits for a rank";
      case TRANSFER -> "waits for the network";
      case UNFOLLOWED -> "is not followed";
    };
  }

  /** Each leg is joined to the nearest one that begins where it ends. */
  private void drawPath() {
    List<Leg> legs = new ArrayList<>();
    for (int row = 0; row < timeline.rows().size(); row++) {
      for (Run<Boolean> run : runs(timeline.rows().get(row)::isOnThePath)) {
        if (run.value()) {
          legs.add(new Leg(row, run.from(), run.to()));
        }
      }
    }
    StringBuilder along = new StringBuilder();
    StringBuilder across = new StringBuilder();
    for (Leg leg : legs) {
      double y = middle(leg.row());
      along.append(Outlines.through(x(leg.from()), y, x(leg.to()), y));
      nextOf(leg, legs)
          .ifPresent(
              next ->
                  across.append(Outlines.through(x(leg.to()), y, x(leg.to()), middle(next.row()))));
    }
    if (!across.isEmpty()) {
      canvas.mark("critical thin", across.toString(), "");
    }
    if (!along.isEmpty()) {
      canvas.mark("critical", along.toString(), "the critical path");
    }
  }

  private static Optional<Leg> nextOf(Leg leg, List<Leg> legs) {
    return legs.stream()
        .filter(
            other ->
                other.from() >= leg.to() - 1 && other.from() <= leg.to() && other.to() > leg.to())
        .min(
            Comparator.comparingInt(Leg::from)
                .thenComparingInt(other -> Math.abs(other.row() - leg.row())));
  }

  private static <T> List<Run<T>> runs(IntFunction<T> valueOf) {
    List<Run<T>> runs = new ArrayList<>();
    int from = 0;
    for (int column = 1; column <= Timeline.COLUMNS; column++) {
      if (column == Timeline.COLUMNS || !valueOf.apply(column).equals(valueOf.apply(from))) {
        runs.add(new Run<>(from, column, valueOf.apply(from)));
        from = column;
      }
    }
    return runs;
  }

  /** Rounded as a path is, so that neighbours leave no gap. */
  private double x(double column) {
    return Math.round(10 * axis.at(timeline.length() * column / Timeline.COLUMNS)) / 10.0;
  }

  private double middle(int row) {
    return top + (row + 0.5) * rowHeight - (rowHeight >= 10 ? 1 : 0);
  }
}
