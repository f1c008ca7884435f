package dev.ranksum.field.compare;

import static java.util.Objects.requireNonNull;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.io.function.Uncheck;

/** Cuts an array into boxes that are small, and follow the chunks of its file. */
final class Tiles {
  private static final int USUAL_CELLS = 1 << 18;
  private static final int MOST_CELLS = 1 << 21;

  /** The same on every machine, so that sums are added in one order everywhere. */
  private static final int THREADS = 2;

  private final long[] start;
  private final long[] size;
  private final long[] chunk;

  /** Reads boxes, and keeps what it finds to itself. */
  interface Worker {
    void visit(Box box) throws IOException;
  }

  private Tiles(long[] start, long[] size, long[] chunk) {
    this.start = start;
    this.size = size;
    this.chunk = chunk;
  }

  /** For arrays of one shape that are read together. The last one's chunks count most. */
  static Tiles of(List<Variable> variables) {
    long[] size = variables.get(0).dimensions().stream().mapToLong(Dimension::size).toArray();
    long[] chunk = ones(size.length);
    for (Variable variable : variables) {
      List<Integer> own = variable.chunk();
      if (!own.isEmpty()) {
        long[] alone = new long[size.length];
        Arrays.setAll(alone, axis -> Math.max(1, Math.min(size[axis], own.get(axis))));
        long[] both = chunk.clone();
        Arrays.setAll(both, axis -> Math.max(both[axis], alone[axis]));
        chunk = cellsOf(both) <= MOST_CELLS ? both : alone;
      }
    }
    return new Tiles(new long[size.length], size, chunk);
  }

  Tiles within(Box window) {
    long[] from = IntStream.range(0, window.axes()).mapToLong(window::start).toArray();
    long[] extent = IntStream.range(0, window.axes()).mapToLong(window::count).toArray();
    return new Tiles(
        from,
        extent,
        IntStream.range(0, window.axes())
            .mapToLong(axis -> Math.min(chunk[axis], extent[axis]))
            .toArray());
  }

  /** The cells of the largest box. */
  int room() {
    return (int) Math.min(MOST_CELLS, cellsOf(step()));
  }

  /** Has the boxes visited by a few workers at once, and returns these. */
  <W extends Worker> List<W> share(Supplier<W> workers) throws IOException {
    int threads = cellsOf(size) > USUAL_CELLS ? THREADS : 1;
    try {
      return IntStream.range(0, threads)
          .parallel()
          .mapToObj(
              thread -> {
                W worker = workers.get();
                Uncheck.run(() -> visit(worker, thread, threads));
                return worker;
              })
          .toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  void visitAll(Worker worker) throws IOException {
    visit(worker, 0, 1);
  }

  private void visit(Worker worker, int first, int stride) throws IOException {
    long[] step = step();
    long[] counts = new long[size.length];
    Arrays.setAll(counts, axis -> (size[axis] + step[axis] - 1) / step[axis]);
    // Two threads in two huge chunks would push each other's chunk out of the reader's cache.
    boolean huge = cellsOf(step) > MOST_CELLS;
    for (long tile = huge ? 0 : first; tile < cellsOf(counts); tile += huge ? 1 : stride) {
      long[] from = new long[size.length];
      long[] extent = new long[size.length];
      long rest = tile;
      for (int axis = size.length - 1; axis >= 0; axis--) {
        long offset = rest % counts[axis] * step[axis];
        from[axis] = start[axis] + offset;
        extent[axis] = Math.min(step[axis], size[axis] - offset);
        rest /= counts[axis];
      }
      if (huge) {
        new Tiles(from, extent, ones(size.length)).visit(worker, first, stride);
      } else {
        worker.visit(new Box(from, Arrays.stream(extent).mapToInt(Math::toIntExact).toArray()));
      }
    }
  }

  /** Whole chunks, and as many of them along the fastest axes as make a box of the usual size. */
  private long[] step() {
    long[] step = chunk.clone();
    for (int axis = size.length - 1; axis >= 0; axis--) {
      long times = Math.max(1, (long) (USUAL_CELLS / cellsOf(step)));
      step[axis] = Math.max(1, Math.min(size[axis], step[axis] * times));
    }
    return step;
  }

  private static double cellsOf(long[] extents) {
    return Arrays.stream(extents).asDoubleStream().reduce(1, (one, other) -> one * other);
  }

  private static long[] ones(int axes) {
    return LongStream.generate(() -> 1).limit(axes).toArray();
  }
}
