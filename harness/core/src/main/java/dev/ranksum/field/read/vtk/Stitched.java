package dev.ranksum.field.read.vtk;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.vtk.Extent.Range;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A field over a whole grid, which is read from the pieces whenever it is asked for. */
record Stitched(JoinedArray field, Tiling tiling) implements Variable {
  @Override
  public String name() {
    return field.name();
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
}
