package dev.ranksum.field.array;

import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The parts of a variable from several files or pieces, end to end along one axis. */
public final class Joined implements Variable {
  private final List<Variable> parts;
  private final int axis;
  private final long[] starts;

  public Joined(List<Variable> parts, int axis) {
    this.parts = parts;
    this.axis = axis;
    starts = new long[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      starts[i + 1] = starts[i] + parts.get(i).dimensions().get(axis).size();
    }
  }

  @Override
  public String name() {
    return parts.get(0).name();
  }

  @Override
  public List<Dimension> dimensions() {
    List<Dimension> dimensions = new ArrayList<>(parts.get(0).dimensions());
    Dimension along = dimensions.get(axis);
    dimensions.set(axis, new Dimension(along.name(), starts[parts.size()], along.steps()));
    return dimensions;
  }

  @Override
  public CellType type() {
    return parts.get(0).type();
  }

  @Override
  public List<Integer> chunk() {
    return parts.get(0).chunk();
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    int inner =
        IntStream.range(axis + 1, box.axes()).map(box::count).reduce(1, Math::multiplyExact);
    for (int i = 0; i < parts.size(); i++) {
      long from = Math.max(box.start(axis), starts[i]);
      long to = Math.min(box.start(axis) + box.count(axis), starts[i + 1]);
      if (from < to) {
        Box own = box.with(axis, from - starts[i], (int) (to - from));
        Cells read = new Cells(own.cells());
        parts.get(i).read(own, read);
        int run = own.count(axis) * inner;
        for (int outer = 0; outer * run < own.cells(); outer++) {
          int at = (outer * box.count(axis) + (int) (from - box.start(axis))) * inner;
          System.arraycopy(read.values(), outer * run, cells.values(), at, run);
          if (type().isWide()) {
            System.arraycopy(read.rests(), outer * run, cells.rests(), at, run);
          }
        }
      }
    }
  }
}
