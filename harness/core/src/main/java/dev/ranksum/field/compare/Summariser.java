package dev.ranksum.field.compare;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.Fill;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Summarises a variable, part by part. */
public final class Summariser {
  private static final int DIGEST_LENGTH = 16;

  private final Sums total = new Sums();
  private final List<String> parts = new ArrayList<>();
  private final StringBuilder digests = new StringBuilder();
  private String shape = "";
  private CellType type = CellType.FLOAT64;
  private long cells;

  private static final class Sums {
    final Moments moments = new Moments();
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    long notFinite;
    long fills;

    /** A sum over the cells, so that it does not depend on how they are cut into boxes. */
    long hash;

    void add(double[] values, int from, int length, long flat) {
      long mixed = 0;
      boolean withinRange = true;
      for (int i = 0; i < length; i++) {
        double value = values[from + i];
        mixed += mix(Double.doubleToRawLongBits(value), flat + i);
        if (!(value >= min && value <= max)) {
          withinRange = false;
        }
      }
      hash += mixed;
      if (withinRange) {
        moments.addAll(values, from, length, Math.max(-min, max));
      } else {
        addOneByOne(values, from, length);
      }
    }

    private void addOneByOne(double[] values, int from, int length) {
      for (int i = 0; i < length; i++) {
        double value = values[from + i];
        if (Math.abs(value) <= Double.MAX_VALUE) {
          if (value < min) {
            min = value;
          }
          if (value > max) {
            max = value;
          }
          moments.add(value);
        } else if (Fill.is(value)) {
          fills++;
        } else {
          notFinite++;
        }
      }
    }

    void add(Sums other) {
      moments.add(other.moments);
      min = Math.min(min, other.min);
      max = Math.max(max, other.max);
      notFinite += other.notFinite;
      fills += other.fills;
      hash += other.hash;
    }
  }

  private record Worker(Variable variable, Shape shape, Cells cells, Sums sums)
      implements Tiles.Worker {
    @Override
    public void visit(Box box) throws IOException {
      variable.read(box, cells);
      boolean wide = variable.type().isWide();
      box.forEachRow(
          (index, at, length) -> {
            long flat = shape.flat(index);
            sums.add(cells.values(), at, length, flat);
            for (int i = 0; wide && i < length; i++) {
              sums.hash += mix(cells.rests()[at + i], ~(flat + i));
            }
          });
    }
  }

  public static String digestOf(Variable variable) throws IOException {
    Summariser alone = new Summariser();
    alone.add("", variable);
    return alone.finish().digest();
  }

  public void add(String part, Variable variable) throws IOException {
    Shape own = new Shape(variable.dimensions());
    if (parts.isEmpty()) {
      shape = own.toString();
      type = variable.type();
    }
    Tiles tiles = Tiles.of(List.of(variable));
    Sums sums = new Sums();
    tiles
        .share(() -> new Worker(variable, own, new Cells(tiles.room()), new Sums()))
        .forEach(worker -> sums.add(worker.sums));
    total.add(sums);
    parts.add(part);
    cells += own.cells();
    digests
        .append(own)
        .append(sums.hash)
        .append(' ')
        .append(variable.positions().isPresent() ? hashOf(variable.positions().get()) : 0)
        .append('\n');
  }

  public FieldSummary finish() {
    long finite = cells - total.notFinite - total.fills;
    FieldSummary.Sizes sizes =
        finite == 0
            ? new FieldSummary.Sizes(0, 0, 0, 0, 0)
            : new FieldSummary.Sizes(
                total.min,
                total.max,
                total.moments.mean(finite),
                total.moments.meanSize(finite),
                total.moments.rms(finite));
    return new FieldSummary(
        shape,
        type,
        parts.size(),
        cells,
        sizes,
        total.notFinite,
        total.fills,
        Digest.of(PartNames.distinguishing(parts) + "\n" + digests).substring(0, DIGEST_LENGTH));
  }

  /** Two copies of a point can trade their cells while all positions and values stay. */
  private static long hashOf(Positions positions) throws IOException {
    long corners = positions.corners().isPresent() ? positions.corners().get().hash() : 0;
    return corners
        + IntStream.range(0, 3 * positions.size())
            .mapToLong(i -> mix(Double.doubleToRawLongBits(positions.get(i / 3, i % 3)), i))
            .sum();
  }

  /**
   * For one place, no two values give the same, so a change of one cell always shows. The place is
   * scrambled on its own, or a shift could offset a change.
   */
  private static long mix(long bits, long place) {
    long key = (place + 1) * 0x9e37_79b9_7f4a_7c15L;
    long mixed = bits ^ ((key ^ (key >>> 32)) * 0xd6e8_feb8_6659_fd93L);
    mixed = (mixed ^ (mixed >>> 32)) * 0xbf58_476d_1ce4_e5b9L;
    mixed = (mixed ^ (mixed >>> 29)) * 0x94d0_49bb_1331_11ebL;
    return mixed ^ (mixed >>> 32);
  }
}
