package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.vtk.Extent.Range;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A field over a whole grid. Where pieces share a point or a cell, it has the highest copy. If the
 * copies disagree anywhere, {@code NAME (seams)} is the same field with the lowest, so that a wrong
 * copy shows in one of the two.
 */
record Stitched(Field field, Tiling tiling, boolean lowest) implements Variable {
  private static final int BOX = 1 << 18;

  static List<Variable> withSeams(Field field, Tiling tiling) throws IOException {
    Stitched highest = new Stitched(field, tiling, false);
    return tiling.overlaps() && highest.hasSeams()
        ? List.of(highest, new Stitched(field, tiling, true))
        : List.of(highest);
  }

  @Override
  public String name() {
    return lowest ? field.name() + " (seams)" : field.name();
  }

  @Override
  public List<Dimension> dimensions() {
    List<Dimension> axes = new ArrayList<>();
    for (int axis = 2; axis >= 0; axis--) {
      long size = tiling.whole().on(axis).size();
      if (size != 1) {
        axes.add(new Dimension("xyz".substring(axis, axis + 1), size));
      }
    }
    return field.dimensions(axes);
  }

  @Override
  public CellType type() {
    return field.type();
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    Range[] ranges = new Range[3];
    int next = 0;
    for (int axis = 2; axis >= 0; axis--) {
      Range whole = tiling.whole().on(axis);
      ranges[axis] = whole.size() == 1 ? whole : range(box, next++, whole.start());
    }
    Range components = field.components() == 1 ? new Range(0, 1) : range(box, next, 0);
    new Patch(this, Extent.of(axis -> ranges[axis]), components, cells).fill();
  }

  private static Range range(Box box, int axis, long origin) {
    return new Range(origin + box.start(axis), origin + box.start(axis) + box.count(axis));
  }

  private boolean hasSeams() throws IOException {
    Extent whole = tiling.whole();
    long[] steps = new long[3];
    long room = BOX / field.components();
    for (int axis = 0; axis < 3; axis++) {
      steps[axis] = Math.min(room, whole.on(axis).size());
      room /= steps[axis];
    }
    Range components = new Range(0, field.components());
    Cells cells = new Cells((int) (steps[0] * steps[1] * steps[2] * components.size()));
    try {
      for (long k = whole.z().start(); k < whole.z().end(); k += steps[2]) {
        for (long j = whole.y().start(); j < whole.y().end(); j += steps[1]) {
          for (long i = whole.x().start(); i < whole.x().end(); i += steps[0]) {
            long[] corner = {i, j, k};
            Extent part = Extent.of(axis -> new Range(corner[axis], corner[axis] + steps[axis]));
            Patch patch = new Patch(this, part.within(whole), components, cells);
            patch.fill();
            if (patch.disagrees()) {
              return true;
            }
          }
        }
      }
      return false;
    } catch (CaseFailure e) {
      // Reading it fails in the same way, and only matters if this field is compared.
      return false;
    }
  }
}
