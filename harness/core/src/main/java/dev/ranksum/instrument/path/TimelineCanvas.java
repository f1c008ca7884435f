package dev.ranksum.instrument.path;

import static dev.ranksum.model.path.Timeline.COLUMNS;
import static dev.ranksum.model.path.Timeline.MOST_ROWS;

import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.model.path.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Adds up what each row of a timeline does. Its steps double whenever the job outgrows them. */
@SuppressWarnings("EnumOrdinal")
final class TimelineCanvas {
  private static final int STEPS = 4 * COLUMNS;
  private static final Use[] USES = Use.values();

  /** A further layer: how much of a thread's time is on the path of its own rank. */
  private static final int LEADING = USES.length;

  private static final int LAYERS = LEADING + 1;

  private final int ranks;
  private final int ranksARow;

  /** By group of ranks, and by thread where there is room for the threads. */
  private final List<List<long[]>> rows = new ArrayList<>();

  private int bitsOfAStep;

  TimelineCanvas(int ranks) {
    this.ranks = ranks;
    ranksARow = (ranks + MOST_ROWS - 1) / MOST_ROWS;
    for (int first = 0; first < ranks; first += ranksARow) {
      rows.add(new ArrayList<>());
    }
  }

  void paint(int rank, int thread, long from, long to, Use use, boolean leads) {
    while (to >> bitsOfAStep >= STEPS) {
      widenTheSteps();
    }
    List<long[]> threads = rows.get(rank / ranksARow);
    int index = 2 * rows.size() > MOST_ROWS ? 0 : thread;
    while (threads.size() <= index) {
      threads.add(new long[STEPS * LAYERS]);
    }
    long[] row = threads.get(index);
    for (long at = Math.max(0, from); at < to; ) {
      int step = (int) (at >> bitsOfAStep);
      long part = Math.min(to, (step + 1L) << bitsOfAStep) - at;
      row[step * LAYERS + use.ordinal()] += part;
      row[step * LAYERS + LEADING] += leads ? part : 0;
      at += part;
    }
  }

  private void widenTheSteps() {
    bitsOfAStep++;
    for (List<long[]> threads : rows) {
      for (long[] row : threads) {
        for (int cell = LAYERS; cell < row.length; cell++) {
          row[cell / LAYERS / 2 * LAYERS + cell % LAYERS] += row[cell];
          row[cell] = 0;
        }
      }
    }
  }

  Timeline finish(long length, int threads, RankChain path) {
    int rowsARank = Math.min(threads, MOST_ROWS / rows.size());
    int threadsARow = (threads + rowsARank - 1) / rowsARank;
    double width = (double) length / COLUMNS;
    List<Timeline.Row> finished = new ArrayList<>();
    for (int group = 0; group < rows.size(); group++) {
      int first = group * ranksARow;
      int members = Math.min(ranksARow, ranks - first);
      List<double[][]> parts = new ArrayList<>();
      for (int thread = 0; thread < threads; thread += threadsARow) {
        parts.add(columnsOf(rows.get(group), thread, threadsARow, width));
      }
      for (int part = 0; part < parts.size(); part++) {
        int team = Math.min(threadsARow, threads - part * threadsARow);
        StringBuilder work = new StringBuilder();
        StringBuilder rest = new StringBuilder();
        for (int column = 0; column < COLUMNS; column++) {
          double[] cell = parts.get(part)[column];
          double room = width * members * team;
          double busy = cell[Use.SERIAL.ordinal()] + cell[Use.PARALLEL.ordinal()];
          long ninths = Math.min(9, Math.round(9 * busy / room));
          work.append(ninths);
          rest.append(
              Timeline.Row.letterOf(
                  ninths == 9 ? Optional.empty() : Optional.of(mostOfTheRest(cell, room - busy)),
                  path.rankAt((column + 0.5) * width) / ranksARow == group
                      && leaderOf(parts, column) == part));
        }
        finished.add(
            new Timeline.Row(
                first, members, part * threadsARow, team, work.toString(), rest.toString()));
      }
    }
    return new Timeline((double) length, finished);
  }

  private double[][] columnsOf(List<long[]> threads, int first, int count, double width) {
    double[][] columns = new double[COLUMNS][LAYERS];
    double step = Math.scalb(1.0, bitsOfAStep);
    for (int thread = first; thread < Math.min(first + count, threads.size()); thread++) {
      long[] row = threads.get(thread);
      for (int cell = 0; cell < row.length; cell++) {
        int index = cell / LAYERS;
        double from = index * step;
        double to = Math.min(from + step, width * COLUMNS);
        for (int column = (int) (from / width);
            row[cell] > 0 && column < COLUMNS && column * width < to;
            column++) {
          double overlap = Math.min(to, (column + 1) * width) - Math.max(from, column * width);
          columns[column][cell % LAYERS] += row[cell] * overlap / (to - from);
        }
      }
    }
    return columns;
  }

  private static int leaderOf(List<double[][]> parts, int column) {
    int leader = 0;
    for (int part = 1; part < parts.size(); part++) {
      leader =
          parts.get(part)[column][LEADING] > parts.get(leader)[column][LEADING] ? part : leader;
    }
    return leader;
  }

  /** A thread of which nothing is told is idle. */
  private static Use mostOfTheRest(double[] cell, double rest) {
    Use most = Use.QUEUE;
    double idle = rest;
    for (Use use : List.of(Use.QUEUE, Use.WAITING, Use.TRANSFER, Use.UNFOLLOWED)) {
      idle -= cell[use.ordinal()];
      most = cell[use.ordinal()] > cell[most.ordinal()] ? use : most;
    }
    return idle > cell[most.ordinal()] ? Use.IDLE : most;
  }
}
