package dev.ranksum.field.read.table;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.List;

/** An array that is read from the columns of a table. */
record TableVariable(String name, List<Dimension> dimensions, CellType type, Run run)
    implements Variable {
  /** Reads cells that follow each other on the last axis. */
  interface Run {
    void read(long[] index, int length, Cells cells, int at);
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    box.forEachRow((index, at, length) -> run.read(index, length, cells, at));
  }
}
