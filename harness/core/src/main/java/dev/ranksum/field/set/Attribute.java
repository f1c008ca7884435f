package dev.ranksum.field.set;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import java.io.IOException;
import java.util.List;

/** Marks a variable as what a file says about its data, and not as the data. */
record Attribute(Variable values) implements Variable {
  @Override
  public String name() {
    return values.name();
  }

  @Override
  public List<Dimension> dimensions() {
    return values.dimensions();
  }

  @Override
  public CellType type() {
    return values.type();
  }

  @Override
  public void read(Box box, Cells cells) throws IOException {
    values.read(box, cells);
  }
}
