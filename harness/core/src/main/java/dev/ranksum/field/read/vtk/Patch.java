package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.read.vtk.Extent.Range;
import dev.ranksum.field.read.vtk.Tiling.Tile;
import dev.ranksum.field.read.vtk.xml.Window;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One box of a stitched field, while it is filled from the pieces that reach into it. */
final class Patch {
  /**
   * How good the value in a cell is. Some writers state a GhostLevel though their pieces have no
   * such layers, so the rim of a piece counts where no other piece has better.
   */
  private static final byte RIM = 1;

  private static final byte OWNED = 2;

  private final Stitched variable;
  private final Extent extent;
  private final Range components;
  private final Cells cells;
  private final boolean wide;
  private final byte[] claims;

  /** Of each cell, the highest copy less the lowest. */
  private final double[] spreads;

  Patch(Stitched variable, Extent extent, Range components, Cells cells) {
    this.variable = variable;
    this.extent = extent;
    this.components = components;
    this.cells = cells;
    wide = variable.type().isWide();
    claims = new byte[(int) (extent.size() * (double) components.size())];
    spreads = new double[variable.tiling().overlaps() ? claims.length : 0];
  }

  void fill() throws IOException {
    Arrays.fill(cells.values(), 0, claims.length, Cells.FILL);
    if (wide) {
      Arrays.fill(cells.rests(), 0, claims.length, (short) 0);
    }
    for (int piece = 0; claims.length > 0 && piece < variable.tiling().tiles().size(); piece++) {
      Tile tile = variable.tiling().tiles().get(piece);
      if (tile.used().overlaps(extent)) {
        take(piece, tile, tile.used().within(extent));
      }
    }
    showDisputes();
  }

  /**
   * Either copy may be the wrong one, and their mean may be right where both are wrong. A value
   * that lies above both by their distance hides neither, and rounding stays rounding.
   */
  private void showDisputes() {
    double[] values = cells.values();
    for (int at = 0; at < spreads.length; at++) {
      if (spreads[at] != 0) {
        values[at] = Math.max(values[at] + spreads[at], Math.nextUp(values[at]));
      }
    }
  }

  private void take(int piece, Tile tile, Extent part) throws IOException {
    Extent stored = tile.stored();
    long tuples = (long) stored.size();
    long first = stored.indexOf(part.x().start(), part.y().start(), part.z().start());
    long end = stored.indexOf(part.x().end(), part.y().end() - 1, part.z().end() - 1);
    int all = variable.field().components();
    Window values = variable.field().in(piece).window(tuples, first * all, end * all);
    Window flags =
        tile.ghosts().isEmpty() ? null : tile.ghosts().get().array().window(tuples, first, end);
    boolean plain = flags == null && !variable.tiling().overlaps() && components.size() == all;
    for (long k = part.z().start(); k < part.z().end(); k++) {
      for (long j = part.y().start(); j < part.y().end(); j++) {
        if (plain) {
          long from = stored.indexOf(part.x().start(), j, k) * all;
          int to = (int) extent.indexOf(part.x().start(), j, k) * all;
          values.copy(from, (int) part.x().size() * all, cells, to);
        } else {
          takeRow(tile, values, flags, part.x(), j, k);
        }
      }
    }
  }

  private void takeRow(Tile tile, Window values, @Nullable Window flags, Range row, long j, long k)
      throws IOException {
    int all = variable.field().components();
    int wanted = (int) components.size();
    boolean innerRow = tile.inner().y().has(j) && tile.inner().z().has(k);
    long tuple = tile.stored().indexOf(row.start(), j, k);
    int to = (int) extent.indexOf(row.start(), j, k) * wanted;
    for (long i = row.start(); i < row.end(); i++, tuple++, to += wanted) {
      if (flags == null || !tile.ghosts().orElseThrow().marks(flags.value(tuple))) {
        byte claim = innerRow && tile.inner().x().has(i) ? OWNED : RIM;
        for (int component = 0; component < wanted; component++) {
          long from = tuple * all + components.start() + component;
          offer(to + component, claim, values.value(from), values.rest(from));
        }
      }
    }
  }

  private void offer(int at, byte claim, double value, short rest) {
    if (claim < claims[at]) {
      return;
    }
    if (claim == claims[at]) {
      double held = cells.values()[at];
      double rise = value == held || (Double.isNaN(value) && Double.isNaN(held)) ? 0 : value - held;
      rise += wide ? rest - cells.rests()[at] : 0;
      spreads[at] = Math.max(spreads[at] + rise, Math.max(spreads[at], -rise));
      if (rise <= 0) {
        return;
      }
    } else if (claims[at] == RIM) {
      spreads[at] = 0;
    }
    claims[at] = claim;
    cells.values()[at] = value;
    if (wide) {
      cells.rests()[at] = rest;
    }
  }
}
